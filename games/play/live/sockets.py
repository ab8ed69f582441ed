"""The game socket. Its owner plays, and spectators get the same states."""

import asyncio
from collections.abc import Awaitable, Callable, Coroutine
from functools import partial
from typing import Any, ClassVar, Protocol

from django.db import InterfaceError, OperationalError
from django.utils.translation import gettext as _
from msgspec import Raw

from games.accounts.models import Player
from games.accounts.rooms import player_room
from games.accounts.sockets import PlayerConsumer
from games.live.consumer import RECONNECT, SIGNED_OUT
from games.live.refusal import Busy, Forbidden, Refusal
from games.live.requests import PONG, decode, named
from games.live.rooms.hub import hub
from games.live.rooms.notes import Note
from games.live.tasks import spawn
from games.live.threads import in_thread
from games.play import access, selectors
from games.play.clock import RUNNING, now_ms, to_ms
from games.play.live import advice, opening
from games.play.live.onlooker import Onlooker
from games.play.live.outlook import outlook
from games.play.live.seat import Seat
from games.play.messages import (
    ENVELOPES,
    REQUESTS,
    Message,
    RejectedMessage,
    Request,
    Stale,
    clock_message,
    game_room,
    state_note,
)
from games.play.models import Game
from games.play.timed import TimedGame

_ADVISERS: dict[str, Callable[[TimedGame], Awaitable[Message]]] = {
    "hint": advice.hint,
    "solve": advice.verdict,
    "finish": advice.finishing_line,
    "outlook": outlook,
}
_ACTIONS = frozenset({"move", "deal", "undo", "redo", "restart", "resign"})
_ACTIONS_A_MESSAGE = 50
"""Replaying so many counts as one message against the limit."""


class Rider(Protocol):
    """Something of an app above that travels on a game's socket, so a page needs no second one."""

    verbs: ClassVar[frozenset[str]]
    """The values of `do` that are passed on to `received`."""

    async def received(self, text: str) -> None: ...

    def leave(self) -> None: ...


boarding: list[Callable[[GameSocket, Game, Player | None], Awaitable[Rider | None]]] = []
"""Each is offered every socket that has been let in, with its game and its viewer."""


class GameSocket(PlayerConsumer):
    """docs/protocol.md explains the words that its query string may hold."""

    onlooker: Onlooker | None = None
    """None while no card may be shown yet."""
    seat: Seat | None = None
    """The same as `onlooker`, for the player."""
    spectator: tuple[str, Player | None] | None = None
    """The key of the game, and who watches it."""
    promised_pings = False
    _visible = True
    _early: tuple[Note, ...] = ()
    _riders: tuple[Rider, ...] = ()
    _tasks: tuple[asyncio.Task[Any], ...] = ()

    async def opened(self, **route: Any) -> None:
        viewer = await self.identify()
        game = await opening.find(route["key"])
        playing = access.owns(viewer, game) and not self.asks_for("watch")
        if self.asks_for("seat") and not playing:
            self.close(SIGNED_OUT, _("Sign in again to go on with this game."))
            return
        self._key = game.key
        self.promised_pings, self._visible = self.asks_for("seat"), not self.asks_for("away")
        if not playing:
            await self.reconnect_on(player_room(game.player_id))
            await in_thread(_admit_spectator, viewer, game.key)
            self.spectator = game.key, viewer
        await self.join(game_room(game.pk))
        # A game that was opened has begun, even if the machine's time has been set back since.
        if game.starts_at and not game.opened and to_ms(game.starts_at) > now_ms():
            self._start("countdown", self._show_at(to_ms(game.starts_at)))
        else:
            await self._show()
        for board in boarding:
            if rider := await board(self, game, viewer):
                self._riders += (rider,)

    def hurry(self, text: str) -> bool:
        """A sound action on the present state. `received` says what is wrong with any other."""
        seat, now = self.seat, now_ms()
        if not (seat and seat.attended):
            return False
        try:
            request = decode(REQUESTS, text)
            if request.do not in _ACTIONS or not seat.is_at(request.seq, now):
                return False
            self.spend()
            seat.begin(request.action(), request.id, now, partial(self._end_hurry, text))
        except Refusal:
            return False
        seat.quiet_turns = 0
        return True

    def _end_hurry(self, text: str, stored: bool) -> None:
        if stored:
            self.done()
        else:
            self.take_slowly(text)

    async def received(self, text: str) -> None:
        if seat := self.seat:
            seat.quiet_turns = 0
            if self._visible and not seat.attended:
                seat.attend()
        try:
            request = decode(REQUESTS, text)
        except Refusal:
            envelope = decode(ENVELOPES, text)
            for rider in self._riders:
                if envelope.do in rider.verbs:
                    return await rider.received(text)
            raise
        do = request.do
        if do == "ping":
            self.say(named(PONG, request.id))
        elif not seat:
            raise self._why_no_seat()
        elif do == "pause" or do == "resume" or do == "away" or do == "back":
            await self._keep_time(seat, do)
            self.say(named(clock_message(seat.clock, now_ms()).text(), request.id))
        elif do in _ADVISERS:
            await seat.check(request.seq)
            self._start(do, self._advise(request, seat.game))
        else:
            action = request.action()
            await seat.check(request.seq)
            await seat.act(action, request.id)
        return None

    def heard(self, note: Note) -> None:
        if self.onlooker:
            self.onlooker.hear(note)
        else:
            self._early += (note,)

    async def closed(self) -> None:
        for task in self._tasks:
            task.cancel()
        for rider in self._riders:
            rider.leave()
        if self.seat:
            self.seat.leave()

    def rejection(self, refusal: Refusal) -> str:
        state = Raw(self.onlooker.state()) if self.onlooker else None
        played = refusal.played if isinstance(refusal, Stale) else None
        return RejectedMessage(refusal.code, refusal.message, state, played).text()

    def _why_no_seat(self) -> Refusal:
        if not self.onlooker:
            return Refusal(_("This game has not started yet."), "not_started")
        if self.was_signed_out:
            return Forbidden(_("Sign in again to go on with this game."))
        return Forbidden(_("You are only watching this game."))

    async def _keep_time(self, seat: Seat, do: str) -> None:
        if do == "pause":
            seat.pause()
        elif do == "resume":
            seat.resume()
        elif do == "away":
            self._visible = False
            seat.leave()
        elif not self._visible:
            # Whoever ran the clock meanwhile may have died, or their word may have been lost.
            if seat.game.solo and (seat.clock.state == RUNNING or hub.relay):
                seq = seat.seq
                await seat.reload()
                if seat.seq > seq:
                    self.say(seat.state())
            self._visible = True
            seat.attend()

    def _start(self, name: str, work: Coroutine[Any, Any, None]) -> None:
        """Beside the requests, so that no move waits for it. There is one of a name at a time."""
        self._tasks = tuple(task for task in self._tasks if not task.done())
        if any(task.get_name() == name for task in self._tasks):
            work.close()
            raise Busy(_("The answer to your last question is still to come."))
        self._tasks += (task := spawn(work),)
        task.set_name(name)

    async def _advise(self, request: Request, game: TimedGame) -> None:
        try:
            answer = (await _ADVISERS[request.do](game)).text()
        except Refusal as refusal:
            answer = self.rejection(refusal)
        except OperationalError, InterfaceError:
            answer = self.rejection(Busy(_("That cannot be saved just now. Try again soon.")))
        except Exception:
            self.close(RECONNECT)
            raise
        self.say(named(answer, request.id))

    async def _show_at(self, start_ms: int) -> None:
        while (wait_ms := start_ms - now_ms()) > 0:  # noqa: ASYNC110 (timers can fire early)
            await asyncio.sleep(wait_ms / 1000)
        try:
            await self._show()
        except Exception:
            self.close(RECONNECT)
            raise

    async def _show(self) -> None:
        game = await self._load()
        if not self.spectator:
            self.onlooker = self.seat = Seat(game, self._load, self.say)
            if self._visible:
                self.seat.attend()
            game = self.seat.game
        note = state_note(game, now_ms())
        self.onlooker = self.onlooker or Onlooker(note, self.say)
        self.say(note.text)
        hub.catch_up(note)
        early, self._early = self._early, ()
        for each in early:
            self.heard(each)

    async def _load(self) -> TimedGame:
        game = await opening.find(self._key)
        self.spend(2 + game.seq // _ACTIONS_A_MESSAGE)
        return await opening.load(game, seated=not self.spectator)


def _admit_spectator(viewer: Player | None, key: str) -> None:
    """Reads the game anew, now that a change of the player's mind would be heard."""
    access.require_table(viewer, selectors.game_by_key(key))
