"""Picks a game's costliest decisions, and finds a better plan and a reason for each."""

from collections.abc import Sequence
from itertools import pairwise
from typing import Literal, NamedTuple

from games.engine.cards import RANK
from games.engine.foresight import after, empty_columns, turning
from games.engine.progress import links
from games.engine.table import DEAL, Move, View, is_won
from games.solver.coach.calibration import chance_of
from games.solver.coach.chances import Decision, log_odds
from games.solver.hints.plans import COACH, Skill, plan_for

type Lesson = Literal[
    "win",
    "run",
    "turn_first",
    "more_cards",
    "column",
    "tidy_first",
    "suits",
    "order",
    "prospects",
]
"""What the better plan has that the move gave up."""

_NOISE = 0.16
"""The error of the search and the network, in log odds. It is 4 points of an even chance."""
_LEAST_COST = 0.01
"""Less would be shown as no points."""

_MOST_NAMED, _MOST_SUSPECTS = 3, 6
_SECOND_LOOK = Skill(COACH.shape._replace(width=4 * COACH.shape.width, family_cap=32))


class Mistake(NamedTuple):
    depth: int
    """How many moves came before it."""
    cost: float
    """The chance of winning that it gave away."""
    lesson: Lesson
    better: tuple[Move, ...]


def costliest(
    tables: Sequence[View], line: Sequence[Move], suits: int, decisions: Sequence[Decision]
) -> list[Mistake]:
    """The costliest first. A drop in the chance counts only if a wider search confirms it."""
    drops = sorted(
        (
            (_cost(each.before, _best_still_reached(decisions[index:])), each)
            for index, each in enumerate(decisions)
        ),
        reverse=True,
    )
    found = []
    for drop, decision in drops[:_MOST_SUSPECTS]:
        if not drop:
            break
        table, move = tables[decision.depth], line[decision.depth]
        better = plan_for(table, suits, _SECOND_LOOK)
        left, end = decision.played, table
        if move != DEAL:
            rest = plan_for(after(table, move), suits, _SECOND_LOOK)
            left, end = max(left, chance_of(rest, suits)), rest.tables[-1]
        cost = min(drop, _cost(chance_of(better, suits), left))
        if cost and better.moves[0] != move:
            lesson = _lesson(better.tables[-1], end, dealt=move == DEAL)
            found.append(Mistake(decision.depth, cost, lesson, better.moves))
    return sorted(found, key=lambda mistake: -mistake.cost)[:_MOST_NAMED]


def _cost(chance: float, left: float) -> float:
    """The fall from one to the other, or 0 if it is too small to put down to the player."""
    is_sure = log_odds(chance) - log_odds(left) >= _NOISE
    return chance - left if is_sure and chance - left >= _LEAST_COST else 0.0


def _best_still_reached(decisions: Sequence[Decision]) -> float:
    """The player may go on, before any new card shows, to something that the search missed."""
    best = 0.0
    for decision in decisions:
        best = max(best, decision.played)
        if decision.shows_cards:
            break
    return best


def _lesson(better: View, played: View, dealt: bool) -> Lesson:
    """Sets the end of the better plan against the best that could still follow the move."""
    has_more: dict[Lesson, bool] = {
        "win": is_won(better),
        "run": len(better.runs) > len(played.runs),
        "turn_first": dealt and turning(better) > 0,
        "more_cards": turning(better) > turning(played),
        "column": len(empty_columns(better)) > len(empty_columns(played)),
        "tidy_first": dealt and links(better) > links(played),
        "suits": links(better) > links(played),
        "order": _misplaced(better) < _misplaced(played),
    }
    return next((lesson for lesson, holds in has_more.items() if holds), "prospects")


def _misplaced(view: View) -> int:
    pairs = (pair for column in view.columns for pair in pairwise(column.up))
    return sum(RANK[under] != RANK[card] + 1 for under, card in pairs)
