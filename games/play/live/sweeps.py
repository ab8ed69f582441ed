"""Periodic work for open sockets: clocks, spectators’ rights, and broadcasts that were lost."""

from collections.abc import Sequence
from itertools import batched

from django.db import transaction

from games.accounts.models import Player
from games.live.consumer import RECONNECT, open_sockets
from games.live.rooms.hub import hub
from games.live.rooms.notes import Note
from games.live.sweeps import every
from games.live.threads import in_thread
from games.play import access, selectors, timed
from games.play.clock import now_ms
from games.play.live.sockets import GameSocket
from games.play.messages import GAME_ROOMS, state_note
from games.play.models import Game
from games.play.stored import log

_IN_TRANSIT_MS = 1000
_GAMES_A_QUERY = 500
_QUIET_TURNS = 3
"""A page pings every 4 s, so one that says nothing for 6 to 9 s has lost its line."""


@every(seconds=timed.LAPSE_MS / 2000)
async def note_who_is_thinking() -> None:
    """Should this worker die, a solo clock counts until shortly after the last such note."""
    now, thinking = now_ms(), []
    for socket in open_sockets:
        if isinstance(socket, GameSocket) and (seat := socket.seat) and seat.keeps_time:
            seat.quiet_turns += socket.promised_pings
            if seat.quiet_turns >= _QUIET_TURNS:
                seat.leave()
            elif now - seat.clock.at > timed.LAPSE_MS / 4:
                thinking.append(seat.game.id)
    for some in batched(thinking, _GAMES_A_QUERY, strict=False):
        await in_thread(_note_attended, some, now)


@transaction.atomic
def _note_attended(game_ids: Sequence[int], now: int) -> None:
    """A row that is locked is being written anyway, and waiting could deadlock with the journal."""
    free = Game.objects.filter(pk__in=game_ids).select_for_update(skip_locked=True, no_key=True)
    Game.objects.filter(pk__in=list(free.values_list("pk", flat=True))).update(attended_ms=now)


@every(seconds=2)
async def check_spectators_again() -> None:
    """Word that a table has been closed to them comes at once, but it can be lost."""
    watching = {
        each: each.spectator
        for each in open_sockets
        if isinstance(each, GameSocket) and each.spectator
    }
    if watching and (barred := await in_thread(_barred, set(watching.values()))):
        for socket, spectator in watching.items():
            if spectator in barred:
                socket.close(RECONNECT)


def _barred(spectators: set[tuple[str, Player | None]]) -> set[tuple[str, Player | None]]:
    games = selectors.games_by_key(list({key for key, _ in spectators}))
    pairs = [(viewer, games[key]) for key, viewer in spectators if key in games]
    return spectators - {(game.key, viewer) for viewer, game in access.with_tables(pairs)}


@every(seconds=3)
async def heal_lost_broadcasts() -> None:
    """The heartbeat: compare what this worker's listeners have heard with what is stored."""
    if not hub.relay:
        return  # within one process, nothing is lost
    heard = [
        (int(name.removeprefix(GAME_ROOMS)), room.seq)
        for name, room in hub.rooms.items()
        if name.startswith(GAME_ROOMS)
    ]
    for some in batched(heard, _GAMES_A_QUERY, strict=False):
        for note in await in_thread(_missed, dict(some)):
            hub.catch_up(note)


def _missed(heard: dict[int, int]) -> list[Note]:
    now = now_ms()
    newest = log.newest_seq(at_ms__lt=now - _IN_TRANSIT_MS)
    stored = Game.objects.filter(pk__in=heard).values_list("pk", newest)
    behind = [pk for pk, seq in stored if seq and seq > heard[pk]]
    games = Game.objects.filter(pk__in=behind).select_related("deal")
    return [state_note(timed.load(game), now) for game in games]
