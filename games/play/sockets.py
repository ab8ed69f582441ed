"""The game socket. Its owner plays, and spectators get the same states."""

import asyncio
from collections.abc import Awaitable, Callable
from typing import Any

from msgspec import Raw

from games.accounts.models import Player
from games.accounts.rooms import player_room
from games.accounts.sockets import PlayerConsumer
from games.live.batches import Batched
from games.live.consumer import RECONNECT
from games.live.hub import hub
from games.live.notes import Note
from games.live.refusal import Forbidden, NotFound, Refusal
from games.live.requests import decode
from games.live.tasks import spawn
from games.live.threads import in_thread
from games.play import access, advice, selectors, services
from games.play.clock import now_ms, to_ms
from games.play.messages import (
    REQUESTS,
    Message,
    PongMessage,
    RejectedMessage,
    game_room,
    state_note,
)
from games.play.models import Game
from games.play.seat import Seat
from games.play.timed import TimedGame

_ADVISERS: dict[str, Callable[[TimedGame], Awaitable[Message]]] = {
    "hint": advice.hint,
    "solve": advice.verdict,
    "finish": advice.finishing_line,
}


class GameSocket(PlayerConsumer):
    seat: Seat | None = None
    """None for a spectator."""
    shown: Note | None = None
    """The newest state heard, and None while no card may be shown yet."""
    early: Note | None = None
    countdown: asyncio.Task[Any] | None = None

    async def opened(self, **route: Any) -> None:
        viewer = await self.identify()
        game = await _find_game(route["key"])
        if game is None:
            raise NotFound(selectors.UNKNOWN)
        playing = access.owns(viewer, game)
        if not playing:
            await self.reconnect_on(player_room(game.player_id))
            await in_thread(_admit_spectator, viewer, game.key)
        await self.join(game_room(game.pk))
        if game.starts_at and to_ms(game.starts_at) > now_ms():
            self.countdown = spawn(self._show_at(to_ms(game.starts_at), game, playing))
        else:
            await self._show(game, playing)

    async def received(self, text: str) -> None:
        request = decode(REQUESTS, text)
        do, seat = request.do, self.seat
        if do == "ping":
            self.say(PongMessage().text())
        elif self.shown is None:
            raise Refusal("This game has not started yet.", "not_started")
        elif seat is None:
            raise Forbidden("This is someone else’s game.")
        elif do == "pause" or do == "resume":
            self.say((await seat.set_paused(do == "pause")).text())
        elif do == "hint" or do == "solve" or do == "finish":
            await seat.check(request.seq)
            self.say((await _ADVISERS[do](seat.game)).text())
        else:
            action = request.shift() if do == "move" else do
            await seat.check(request.seq)
            await seat.act(action)

    def heard(self, note: Note) -> None:
        if self.shown is None:
            self.early = max(note, self.early or note, key=lambda each: each.seq)
        elif seat := self.seat:
            if note.seq > max(seat.heard_seq, seat.game.state.seq):
                seat.heard_seq, self.shown = note.seq, note
                self.say(note.text)
        elif note.seq >= self.shown.seq and note != self.shown:  # the same seq has a new clock
            self.shown = note
            self.say(note.text)

    async def closed(self) -> None:
        if self.countdown:
            self.countdown.cancel()
        if self.seat:
            self.seat.leave()

    def rejection(self, refusal: Refusal) -> str:
        note, seat = self.shown, self.seat
        if seat and seat.game.state.seq >= seat.heard_seq:
            note = state_note(seat.game, now_ms())
        state = Raw(note.text) if note else None
        return RejectedMessage(refusal.code, refusal.message, state).text()

    async def _show_at(self, start_ms: int, game: Game, playing: bool) -> None:
        while (wait_ms := start_ms - now_ms()) > 0:  # noqa: ASYNC110 (timers can fire early)
            await asyncio.sleep(wait_ms / 1000)
        try:
            await self._show(game, playing)
        except Exception:
            self.close(RECONNECT)
            raise

    async def _show(self, game: Game, playing: bool) -> None:
        current = await in_thread(_sit_down if playing else services.expire_if_overdue, game)
        now = now_ms()
        if playing:
            self.seat = Seat(game.key, current.resumed(now), self.say)
        self.shown = note = state_note(self.seat.game if self.seat else current, now)
        self.say(note.text)
        hub.catch_up(note)
        if self.early:
            self.heard(self.early)


_find_game = Batched(selectors.games_by_key)


def _admit_spectator(viewer: Player | None, key: str) -> None:
    """Reads the game anew, now that a change of the player's mind would be heard."""
    access.require_table(viewer, selectors.game_by_key(key))


def _sit_down(game: Game) -> TimedGame:
    if game.starts_at and not game.opened:
        Game.objects.filter(pk=game.pk).update(opened=True)
    return services.expire_if_overdue(game)
