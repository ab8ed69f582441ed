"""A game in memory: the engine's state, with the times that the engine does not know."""

from collections.abc import Sequence
from itertools import pairwise
from typing import cast

from msgspec import Struct
from msgspec.structs import replace

from games.engine import state as engine
from games.engine.state import Action, State, UndoRule
from games.play.clock import ENDED, RUNNING, STOPPED, Clock, now_ms, to_ms
from games.play.models import Game
from games.play.stored import log

LAPSE_MS = 6000
"""A solo clock counts for this long after the last sign that someone was at the table."""


class TimedGame(Struct, frozen=True, gc=False):
    id: int
    state: State
    clock: Clock
    solo: bool
    last: Action | None
    played_ms: int | None
    """The time of the last action."""
    wall_ms: int
    """From the start or, in a solo game, from the first action, to the last."""
    deadline_ms: int | None

    def after(self, action: Action, now: int) -> TimedGame:
        """Raises `IllegalMove`."""
        state = engine.apply(self.state, action)
        clock = self.clock.set(RUNNING if state.status == "playing" else ENDED, now)
        before = self.played_ms or (now if self.solo else self.clock.at)
        wall_ms = self.wall_ms + max(now - before, 0)  # the machine's time can be set back
        return TimedGame(self.id, state, clock, self.solo, action, now, wall_ms, self.deadline_ms)

    def gained_a_run(self, before: TimedGame) -> bool:
        """In a game with a deadline, where a run can decide a race."""
        return bool(self.deadline_ms) and len(self.state.view.runs) > len(before.state.view.runs)

    def is_overdue(self, now: int) -> bool:
        return now >= (self.deadline_ms or now + 1) and self.state.status == "playing"


def load(game: Game) -> TimedGame:
    """The game as it stands."""
    current = fold(game, log.read(game.pk))
    if not current.solo:
        return current
    stored = Clock(game.clock_ms, game.clock_at_ms or 0, game.clock_state or STOPPED)
    clock = current.clock if current.clock.state == ENDED else max(stored, current.clock)
    lapsed_ms = max(clock.at, game.attended_ms or 0) + LAPSE_MS
    if clock.state == RUNNING and now_ms() > lapsed_ms:  # its worker died
        clock = clock.set(STOPPED, lapsed_ms)
    return replace(current, clock=clock)


def fold(game: Game, actions: Sequence[log.Logged]) -> TimedGame:
    """The game at the last of these actions."""
    rule = cast(UndoRule, game.undo_rule)
    state = engine.fold(
        game.deal.cards, (logged.action for logged in actions), rule, game.first_view
    )
    starts = [to_ms(game.starts_at)] if game.starts_at else []
    times = starts + [logged.at_ms for logged in actions]
    clock = Clock(0, starts[0], RUNNING) if starts else Clock()
    last = actions[-1] if actions else None
    if last:
        clock = Clock(last.clock_ms, last.at_ms, RUNNING if state.status == "playing" else ENDED)
    return TimedGame(
        id=game.pk,
        state=state,
        clock=clock,
        solo=not starts,
        last=last.action if last else None,
        played_ms=last.at_ms if last else None,
        wall_ms=sum([later - at for at, later in pairwise(times) if later > at]),
        deadline_ms=to_ms(game.deadline) if game.deadline else None,
    )
