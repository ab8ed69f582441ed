"""The coach's review of a game, from only what the player could see at each point."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

from games.engine.table import Move, View
from games.solver.coach.chances import Decision, accuracy_of, follow_chances, luck_of
from games.solver.coach.mistakes import Mistake, costliest


class Coaching(NamedTuple):
    opening: float
    """The chance that the coach's player, who never undoes, would win from the first table."""
    decisions: list[Decision]
    mistakes: list[Mistake]
    accuracy: float | None
    luck: float


def coach(
    tables: Sequence[View],
    line: Sequence[Move],
    suits: int,
    on_progress: Callable[[float], None] = lambda _: None,
) -> Coaching:
    """`tables` are what the player saw before each move of `line`, and after the last."""
    opening, decisions = follow_chances(tables, line, suits, on_progress)
    mistakes = costliest(tables, line, suits, decisions)
    return Coaching(opening, decisions, mistakes, accuracy_of(decisions), luck_of(decisions))
