"""A racer's game as numbers over time, whether it was played here or is a recording."""

from collections.abc import Collection, Iterable, Sequence
from typing import NamedTuple, cast

from msgspec import Struct, convert, to_builtins
from msgspec.structs import replace

from games.engine import state as engine
from games.engine.deals import Deal
from games.engine.progress import progress
from games.engine.state import Action, State, Status, UndoRule
from games.play import timed
from games.play.models import Game
from games.play.stored import log
from games.races.models import Race, Racer
from games.races.terms import Terms

_MOST_STORED_MARKS = 600


class Step(NamedTuple):
    ms: int
    """On the race's clock."""
    action: Action


class Mark(Struct, frozen=True, gc=False, array_like=True):
    """Where a racer stands at one moment. It holds no card."""

    ms: int = 0
    seq: int = 0
    status: Status = "playing"
    """`won` once they have reached the race's goal."""
    progress: int = 0
    runs: int = 0
    moves: int = 0

    def judged(self, goal_runs: int) -> Mark:
        return replace(self, status="won") if self.runs >= goal_runs else self


def mark_of(state: State, ms: int) -> Mark:
    view = state.view
    return Mark(ms, state.seq, state.status, progress(view), len(view.runs), state.moves)


def current_marks(game_ids: Collection[int]) -> dict[int, Mark]:
    """Only a game whose summary is behind its log is replayed."""
    summary = ("clock_ms", "seq", "status", "progress", "runs", "moves")
    games = Game.objects.filter(pk__in=game_ids)
    marks, behind = {}, []
    for pk, newest, *row in games.values_list("pk", log.newest_seq(), *summary):
        marks[pk] = Mark(*row)
        if newest > marks[pk].seq:
            behind.append(pk)
    logs = log.read_many(behind)
    for pk, game in Game.objects.select_related("deal").in_bulk(behind).items():
        marks[pk] = mark_of(timed.fold(game, logs[pk]).state, logs[pk][-1].clock_ms)
    return marks


def steps_of_games(game_ids: Collection[int]) -> dict[int, list[Step]]:
    return {
        game_id: [Step(each.clock_ms, each.action) for each in logged]
        for game_id, logged in log.read_many(game_ids).items()
    }


def recorded_steps(racer: Racer) -> list[Step]:
    return [Step(ms, log.ACTIONS[code]) for ms, code in racer.recording]


def cut(steps: Sequence[Step], end_ms: int) -> list[Step]:
    """The steps up to a moment, and then the end of time for a game that goes on past it."""
    kept = [step for step in steps if step.ms <= end_ms]
    return kept if len(kept) == len(steps) else [*kept, Step(end_ms, "expire")]


def to_recording(steps: Iterable[Step]) -> list[tuple[int, int]]:
    return [(ms, log.CODES[action]) for ms, action in steps]


def marks_of(terms: Terms, cards: Deal, steps: Iterable[Step]) -> list[Mark]:
    """The opening, and then a mark for each step until the goal is reached."""
    state = engine.start(cards, cast(UndoRule, terms.undo_rule))
    marks, goal_runs = [Mark()], terms.goal_runs
    for ms, action in steps:
        state = engine.apply(state, action)
        marks.append(mark_of(state, ms).judged(goal_runs))
        if marks[-1].status == "won":
            break
    return marks


def to_stored(terms: Terms, marks: Sequence[Mark]) -> list[list[object]]:
    """The last mark of each short span, so that a game of any length is cheap to draw."""
    span_ms = terms.limit_ms // _MOST_STORED_MARKS
    last_of_span = {mark.ms // span_ms: mark for mark in marks[1:]}
    return cast(list[list[object]], to_builtins([marks[0], *last_of_span.values()]))


def recorded_marks(race: Race, racer: Racer) -> list[Mark]:
    """A recording that release 1.0 stored has no marks until its race is over."""
    assert race.deal
    return stored_marks(racer) or marks_of(race.terms, race.deal.cards, recorded_steps(racer))


def stored_marks(racer: Racer) -> list[Mark]:
    return convert(racer.marks, list[Mark])
