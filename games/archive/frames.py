"""A game as a film: one frame for each action, so that a replay needs no rules in the browser."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import accumulate

from msgspec import Struct
from msgspec.structs import replace

from games.engine import foresight
from games.engine import state as engine
from games.engine.progress import progress
from games.engine.state import Action, State
from games.engine.table import Column, Move
from games.play.models import Game
from games.play.stored import log


class Frame(Struct, frozen=True, gc=False, array_like=True):
    action: Action | None
    """What led to this frame. None for the first."""
    columns: tuple[int, ...]
    """Places in `Film.columns`."""
    stock: int
    runs: str
    clock_ms: int
    progress: int
    moves: int
    undos: int
    score: int


class Film(Struct, frozen=True):
    columns: list[Column]
    """Each different column once, since a move leaves eight of the ten as they were."""
    frames: list[Frame]


def film(game: Game) -> Film:
    """Shows every card that the player saw, so ask `access.require_table` first."""
    logged = log.read(game.pk)
    actions = [each.action for each in logged]
    return shoot(states(game, actions), actions, [0, *(each.clock_ms for each in logged)])


def states(game: Game, actions: Iterable[Action]) -> Iterator[State]:
    """The opening, and the game after each action."""
    # The log has met the game's undo rule already, and the free rule allows all that others do.
    return accumulate(
        actions, engine.apply, initial=engine.start(game.deal.cards, view=game.first_view)
    )


def film_of_line(start: State, line: Sequence[Action]) -> Film:
    """Moves that nobody played, and which therefore take no time."""
    return shoot(accumulate(line, engine.apply, initial=start), line, [0] * (len(line) + 1))


def film_of_plan(start: State, plan: Sequence[Move]) -> Film:
    """A plan as the player could foresee it. It shows no new card."""
    tables = foresight.tables_along(start.view, plan)
    states = (
        replace(start, view=table, moves=start.moves + made) for made, table in enumerate(tables)
    )
    return shoot(states, plan, [0] * len(tables))


def shoot(states: Iterable[State], actions: Sequence[Action], clocks: Iterable[int]) -> Film:
    """`states` and `clocks` begin before the first action."""
    places: dict[Column, int] = {}
    frames = [
        Frame(
            action=action,
            columns=tuple([places.setdefault(each, len(places)) for each in state.view.columns]),
            stock=state.view.stock,
            runs="".join(state.view.runs),
            clock_ms=clock_ms,
            progress=progress(state.view),
            moves=state.moves,
            undos=state.undos,
            score=state.score,
        )
        for state, action, clock_ms in zip(states, [None, *actions], clocks, strict=True)
    ]
    return Film(list(places), frames)
