"""The path of a move: check it, store it, and only then answer and broadcast."""

import asyncio
from collections.abc import Awaitable, Callable
from random import randint

from django.utils.translation import gettext as _
from msgspec.structs import replace

from games.engine.state import Action
from games.engine.table import IllegalMove
from games.live import metrics
from games.live.refusal import Refusal
from games.live.requests import RequestId, named
from games.live.rooms.hub import hub
from games.live.rooms.notes import Note
from games.live.tasks import spawn
from games.live.threads import in_thread
from games.play.clock import ENDED, PAUSED, RUNNING, STOPPED, Clock, now_ms
from games.play.live.journal import OnStored, journal
from games.play.live.onlooker import Onlooker
from games.play.messages import SavingMessage, Stale, clock_note, state_note
from games.play.models import Game
from games.play.signals import game_finished, run_completed
from games.play.stored import storage
from games.play.timed import TimedGame
from games.play.wording import why_illegal

MOST_ACTIONS = 10_000
_TIMED_ONE_IN = 8
_SUMMARY_AFTER_MS = (8_000, 15_000)  # spread, or a crowd that came together would write together


class Seat(Onlooker):
    """A player's hold on their game, for as long as one socket is open.

    A solo clock runs while any seat is attended. A seat that is left stops the clock, and any other
    that is still attended hears of that and starts it again, so none needs to know of the rest.
    """

    __slots__ = (
        "_game",
        "_held",
        "_load",
        "_saving",
        "_summary_due",
        "_summary_seq",
        "attended",
        "quiet_turns",
    )

    def __init__(
        self,
        game: TimedGame,
        load: Callable[[], Awaitable[TimedGame]],
        say: Callable[[str], None],
    ) -> None:
        self._say, self._load, self._game, self._heard = say, load, game, ""
        self._saving = _("Not saved yet, retrying.")  # while the visitor's language is at hand
        self._summary_due = 0
        self._held: tuple[Note, ...] | None = None
        """Later states that were heard of while an action is being stored. None if none is."""
        self.seq = self._summary_seq = game.state.seq
        """Runs ahead of `game` when another tab has played."""
        self.clock = game.clock
        self.attended = False
        self.quiet_turns = 0
        """How many turns of the sweep have passed without a word from the player."""

    @property
    def game(self) -> TimedGame:
        game = self._game
        return game if game.clock is self.clock else replace(game, clock=self.clock)

    @property
    def keeps_time(self) -> bool:
        return self.attended and self._game.solo and self.clock.state == RUNNING

    def state(self) -> str:
        if self.seq > self._game.state.seq:
            return super().state()
        return state_note(self.game, now_ms()).text

    def hear(self, note: Note) -> None:
        """The news may be of this seat's own action, which must come once, as its answer."""
        if self._held is not None and note.seq > self.seq:
            self._held += (note,)
        else:
            super().hear(note)

    def is_at(self, seq: int | None, now: int) -> bool:
        """Whether a request on that `seq` is sure to be on the present state."""
        return seq == self.seq == self._game.state.seq and not self._game.is_overdue(now)

    async def check(self, seq: int | None) -> None:
        """Refuse a request that was made on any state but the present one."""
        if seq is None:
            raise Refusal("Give the `seq` of the state that this was made on.")
        game = self._game
        # Word of another tab's move may still be on its way.
        if max(seq, self.seq) > game.state.seq or game.is_overdue(now_ms()):
            await self.reload()
        if seq != self._game.state.seq:
            raise self._stale(seq)

    async def act(self, action: Action, request_id: RequestId) -> None:
        seq, outcome = self._game.state.seq, asyncio.get_running_loop().create_future()
        self.begin(action, request_id, now_ms(), outcome.set_result)
        if not await asyncio.shield(outcome):
            await self.reload()
            raise self._stale(seq)

    def begin(self, action: Action, request_id: RequestId, now: int, then: OnStored) -> None:
        """`then` gets True once the action is stored and answered, or False if it came second."""
        before = self.game
        if before.state.seq >= MOST_ACTIONS and action != "resign":
            raise Refusal(_("This game has reached its limit of actions."), "too_long")
        try:
            game = before.after(action, now)
        except IllegalMove as illegal:
            raise Refusal(why_illegal(illegal), illegal.code) from None
        gained_a_run = game.gained_a_run(before)
        with_summary = gained_a_run or now >= self._summary_due or before.clock.state != RUNNING

        def on_stored(stored: bool) -> None:
            held, self._held = self._held or (), None
            try:
                if stored:
                    if with_summary:
                        self._summary_due = now + randint(*_SUMMARY_AFTER_MS)
                        self._summary_seq = game.state.seq
                    self._answer(game, before.clock, request_id, now)
                    if gained_a_run and game.state.status == "playing":
                        spawn(in_thread(run_completed.send_robust, Game, game_id=game.id))
                for note in held:
                    self.hear(note)
            finally:
                then(stored)

        entry = storage.entry_for(game, action, now, with_summary=with_summary)
        self._held = ()
        journal.append(entry, on_stored, self._say_saving)

    def _answer(self, game: TimedGame, clock: Clock, request_id: RequestId, began: int) -> None:
        seq, now = game.state.seq, now_ms()
        self._game, self.seq = game, max(self.seq, seq)
        if self.clock is clock:
            self.clock = game.clock
        else:  # it was stopped or paused during the commit
            self._take(game.clock)
        note = state_note(self.game, now)
        self._say(named(note.text, request_id))
        if not seq % _TIMED_ONE_IN:
            metrics.ANSWER_SECONDS.observe((now - began) / 1000)
        if game.state.status != "playing":
            hub.publish_now(note)
            spawn(in_thread(game_finished.send_robust, Game, game_id=game.id))
            return
        hub.publish(note)
        if not self.attended:  # a move that was waiting when the tab was hidden
            self._stop()

    async def reload(self) -> None:
        game = await self._load()
        if game.state.seq > self._game.state.seq:
            self._game, self._summary_seq = game, game.state.seq
            self.seq = max(self.seq, game.state.seq)
        self._take(game.clock)

    def attend(self) -> None:
        self.attended = True
        self._take(self.clock)

    def leave(self) -> None:
        """For now or for good."""
        if self.attended:
            self.attended = False
            self._stop()

    def pause(self) -> None:
        """Only a solo clock stops. Pauses are not actions, so they leave `seq` alone."""
        if self.clock.state in (RUNNING, STOPPED):
            self._set(self.clock, PAUSED)

    def resume(self) -> None:
        if self.clock.state == PAUSED:
            self._set(self.clock, RUNNING if self.attended and self.seq else STOPPED)

    def _take(self, clock: Clock) -> None:
        before = self.clock
        self.clock = clock = before.or_later(clock)
        if self.attended and self.seq and clock.state == STOPPED:
            self._set(clock._replace(ms=max(clock.ms, before.read(now_ms()))), RUNNING)

    def _stop(self) -> None:
        if self.clock.state == RUNNING:
            self._set(self.clock, STOPPED)
        self._save_summary()

    def _set(self, clock: Clock, state: int) -> None:
        if self._game.solo:
            self.clock = clock.set(state, now_ms())
            journal.append(storage.Entry(self._game.id, clock=self.clock))
            hub.publish_now(clock_note(self._game.id, self.clock))
            self._save_summary()

    def _save_summary(self) -> None:
        """Lists read the summary, so it must not lag for as long as the player stays away."""
        if self._summary_seq < self._game.state.seq == self.seq and self.clock.state != ENDED:
            self._summary_seq = self.seq
            journal.append(storage.Entry(self._game.id, summary=storage.summarize(self.game)))

    def _stale(self, seq: int) -> Stale:
        game = self._game
        return Stale(game.last if game.state.seq == seq + 1 else None)

    def _say_saving(self) -> None:
        self.quiet_turns = 0  # their next word waits behind this action
        self._say(SavingMessage(self._saving).text())
