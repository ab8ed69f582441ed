"""A racer's run as numbers over time, whether it was played here or recorded."""

from collections.abc import Iterable
from typing import NamedTuple, cast

from msgspec import Struct

from games.engine import state as engine
from games.engine.progress import progress
from games.engine.state import Action, State, Status, UndoRule
from games.play import log
from games.races.models import Race, Racer


class Step(NamedTuple):
    ms: int
    """On the race's clock."""
    action: Action


class Mark(Struct, frozen=True, gc=False):
    """Where a racer stands at one moment. It holds no card."""

    ms: int = 0
    seq: int = 0
    status: Status = "playing"
    progress: int = 0
    runs: int = 0
    moves: int = 0


def mark_of(state: State, ms: int) -> Mark:
    view = state.view
    return Mark(ms, state.seq, state.status, progress(view), len(view.runs), state.moves)


def steps_of_game(game_id: int) -> list[Step]:
    return [Step(logged.clock_ms, logged.action) for logged in log.read(game_id)]


def steps_of(racer: Racer) -> list[Step]:
    if racer.game_id:
        return steps_of_game(racer.game_id)
    return [Step(ms, log.ACTIONS[code]) for ms, code in racer.recording]


def to_recording(steps: Iterable[Step], limit_ms: int) -> list[tuple[int, int]]:
    """A whole game, cut short if the race's time runs out first."""
    recording: list[tuple[int, int]] = []
    for ms, action in steps:
        if ms >= limit_ms:
            return [*recording, (limit_ms, log.CODES["expire"])]
        recording.append((ms, log.CODES[action]))
    return recording


def marks_of(race: Race, steps: Iterable[Step]) -> list[Mark]:
    """The opening, and then a mark for each step."""
    assert race.deal
    state = engine.start(race.deal.cards, cast(UndoRule, race.undo_rule))
    marks = [Mark()]
    for ms, action in steps:
        state = engine.apply(state, action)
        marks.append(mark_of(state, ms))
    return marks
