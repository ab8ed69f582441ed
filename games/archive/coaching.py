"""The coach's part of a review: how it is made from a game's frames, and how it is stored."""

from collections.abc import Callable, Iterable
from typing import NamedTuple

import msgspec
from msgspec import Struct

from games.engine.state import State
from games.engine.table import Move, View
from games.play.stored import log
lazy from games import solver


class Path(NamedTuple):
    """The way that a game took in the end, without the moves that were undone."""

    line: tuple[Move, ...]
    tables: list[View]
    """Before each move, and after the last."""
    frames: list[int]
    """Where in the replay the player left each table for good, or gave up at it."""


class Change(Struct, frozen=True, array_like=True):
    """The chance of winning at a frame, in percent."""

    frame: int
    played: float
    """After the move that led to it, but before any new card was seen."""
    seen: float


class Mistake(Struct, frozen=True):
    frame: int
    """Just before the move."""
    cost: int
    """In points of chance."""
    lesson: str
    better: list[int]
    """A plan from that frame, in the codes of the log."""


class Notes(Struct, frozen=True):
    changes: list[Change]
    mistakes: list[Mistake]


def path_of(states: Iterable[State]) -> Path:
    path = Path((), [], [])
    for frame, state in enumerate(states):
        if state.status != "lost":
            depth = len(state.line)
            path.tables[depth:], path.frames[depth:] = [state.view], [frame]
            path = path._replace(line=state.line)
    return path


def findings(path: Path, suits: int, on_progress: Callable[[float], None]) -> dict[str, object]:
    """The fields of a `Review`. A path holds no card that the player did not see."""
    found = solver.coach(path.tables, path.line, suits, on_progress)
    changes = [Change(0, _percent(found.opening), _percent(found.opening))] + [
        Change(path.frames[each.depth] + 1, _percent(each.played), _percent(each.seen))
        for each in found.decisions
    ]
    mistakes = [
        Mistake(
            frame=path.frames[each.depth],
            cost=round(100 * each.cost),
            lesson=each.lesson,
            better=[log.CODES[move] for move in each.better],
        )
        for each in found.mistakes
    ]
    return {
        "notes": msgspec.to_builtins(Notes(changes, mistakes)),
        "accuracy": None if found.accuracy is None else round(100 * found.accuracy),
        "luck": round(100 * found.luck),
    }


def _percent(chance: float) -> float:
    return round(100 * chance, 1)
