"""The path of a move: check it, store it, and only then answer and broadcast."""

from collections.abc import Callable
from random import randint

from games.engine.state import Action
from games.engine.table import IllegalMove
from games.live import metrics
from games.live.hub import hub
from games.live.refusal import Refusal
from games.live.tasks import spawn
from games.live.threads import in_thread
from games.play import log, selectors, services, storage
from games.play.clock import now_ms
from games.play.journal import journal
from games.play.messages import ClockMessage, SavingMessage, state_note
from games.play.models import Game
from games.play.signals import game_finished
from games.play.timed import TimedGame
from games.play.wording import why_illegal

MOST_ACTIONS = 10_000
_SUMMARY_AFTER_MS = (8_000, 15_000)  # spread, or a crowd that came together would write together


class Seat:
    """A player's hold on their game, for as long as one socket is open."""

    __slots__ = ("_key", "_say", "_summary_due", "game", "heard_seq")

    def __init__(self, key: str, game: TimedGame, say: Callable[[str], None]) -> None:
        self._key = key
        self._say = say
        self._summary_due = 0
        self.game = game
        self.heard_seq = game.state.seq
        """Runs ahead of `game` when another tab has played."""

    async def check(self, seq: int | None) -> None:
        """Refuse a request that was made on any state but the present one."""
        if seq is None:
            raise Refusal("Give the `seq` of the state that this was made on.")
        game = self.game
        behind = self.heard_seq > game.state.seq
        if seq > game.state.seq and not behind:  # word of another tab's move may be on its way
            behind = await in_thread(log.reaches, game.id, game.state.seq + 1)
        if behind or game.is_overdue(now_ms()):
            await self._reload()
        if seq != self.game.state.seq:
            raise Refusal("The table has changed since. Here it is as it stands.", "stale")

    async def act(self, action: Action) -> None:
        now = now_ms()
        if self.game.state.seq >= MOST_ACTIONS and action != "resign":
            raise Refusal(f"A game can have {MOST_ACTIONS:,} actions at most.", "too_long")
        try:
            game = self.game.after(action, now)
        except IllegalMove as illegal:
            raise Refusal(why_illegal(illegal), illegal.code) from None
        with_summary = now >= self._summary_due
        entry = storage.entry_for(game, action, now, with_summary=with_summary)
        if not await journal.append(entry, self._say_saving):
            await self._reload()
            raise Refusal("Another tab played first. Here is the table as it stands.", "stale")
        if with_summary:
            self._summary_due = now + randint(*_SUMMARY_AFTER_MS)
        self.game = game
        answered = now_ms()
        note = state_note(game, answered)
        self._say(note.text)
        metrics.ANSWER_SECONDS.observe((answered - now) / 1000)
        if game.state.status == "playing":
            hub.publish(note)
        else:
            hub.publish_now(note)
            spawn(in_thread(game_finished.send_robust, Game, game_id=game.id))

    async def set_paused(self, paused: bool) -> ClockMessage:
        """Only a solo clock stops. Pauses are not actions, so they leave `seq` alone."""
        if self.heard_seq > self.game.state.seq:
            await self._reload()
        now = now_ms()
        before = self.game
        self.game = game = before.paused(now) if paused else before.resumed(now)
        if game.clock != before.clock:
            self._save(now)
        return ClockMessage(game.clock.read(now), game.clock.running_since is not None)

    def leave(self) -> None:
        state = self.game.state
        if state.seq and state.status == "playing":
            now = now_ms()
            self.game = self.game.paused(now)
            self._save(now)

    def _save(self, now: int) -> None:
        journal.append(storage.Entry(self.game.id, None, storage.summarize(self.game, now)))
        if self.game.solo and self.heard_seq <= self.game.state.seq:
            hub.publish(state_note(self.game, now))  # so that spectators' clocks follow

    async def _reload(self) -> None:
        game = await in_thread(lambda: services.expire_if_overdue(selectors.game_by_key(self._key)))
        if game.state.seq > self.game.state.seq:
            self.game = game.resumed(now_ms())

    def _say_saving(self) -> None:
        self._say(SavingMessage().text())
