"""A game in memory: the engine's state, with the times that the engine does not know."""

from collections.abc import Sequence
from typing import cast

from msgspec import Struct
from msgspec.structs import replace

from games.engine import state as engine
from games.engine.state import Action, State, UndoRule
from games.play import log
from games.play.clock import Clock, to_ms
from games.play.models import Game


class TimedGame(Struct, frozen=True, gc=False):
    id: int
    state: State
    clock: Clock
    solo: bool
    began_ms: int | None
    """The start time or, in a solo game, the time of the first action."""
    played_ms: int | None
    deadline_ms: int | None

    def after(self, action: Action, now: int) -> "TimedGame":
        """Raises `IllegalMove`."""
        state = engine.apply(self.state, action)
        clock = self.clock.started(now) if state.status == "playing" else self.clock.stopped(now)
        return replace(self, state=state, clock=clock, began_ms=self.began_ms or now, played_ms=now)

    def paused(self, now: int) -> "TimedGame":
        return replace(self, clock=self.clock.stopped(now)) if self.solo else self

    def resumed(self, now: int) -> "TimedGame":
        under_way = self.state.seq and self.state.status == "playing"
        return replace(self, clock=self.clock.started(now)) if under_way else self

    def is_overdue(self, now: int) -> bool:
        return now >= (self.deadline_ms or now + 1) and self.state.status == "playing"


def load(game: Game) -> TimedGame:
    """The game as its log has it. A solo clock comes stopped."""
    return fold(game, log.read(game.pk))


def fold(game: Game, actions: Sequence[log.Logged]) -> TimedGame:
    rule = cast(UndoRule, game.undo_rule)
    state = engine.fold(
        game.deal.cards, (logged.action for logged in actions), rule, game.first_view
    )
    starts_ms = to_ms(game.starts_at) if game.starts_at else None
    clock = Clock(actions[-1].clock_ms if actions else 0)
    if state.status == "playing":
        # A solo clock runs on after the last action, until the pause that the summary records.
        clock = Clock(0, starts_ms) if starts_ms else Clock(max(clock.banked, game.clock_ms))
    return TimedGame(
        id=game.pk,
        state=state,
        clock=clock,
        solo=starts_ms is None,
        began_ms=starts_ms or (actions[0].at_ms if actions else None),
        played_ms=actions[-1].at_ms if actions else None,
        deadline_ms=to_ms(game.deadline) if game.deadline else None,
    )
