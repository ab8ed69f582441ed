"""Periodic work on games: deadlines, clocks, spectators, the stock, packing, lost broadcasts."""

import asyncio

from django.utils import timezone

from games.accounts.models import Player
from games.live.consumer import RECONNECT, open_sockets
from games.live.hub import hub
from games.live.notes import Note
from games.live.sweeps import CHORES, every
from games.live.threads import in_thread
from games.play import access, dealing, log, packing, players, selectors, services, solving, timed
from games.play.clock import now_ms
from games.play.messages import GAME_ROOMS, state_note
from games.play.models import Game
from games.play.sockets import GameSocket

_EXPIRIES_A_SWEEP = 200
_IN_TRANSIT_MS = 1000
_REST_SECONDS = 0.05
_GAMES_A_QUERY = 500
_QUIET_TURNS = 3
"""A page pings every 4 s, so one that says nothing for 6 to 9 s has lost its line."""


@every(seconds=1)
def expire_overdue_games() -> None:
    overdue = Game.objects.filter(status=Game.Status.PLAYING, deadline__lte=timezone.now())
    for game in overdue.select_related("deal")[:_EXPIRIES_A_SWEEP]:
        services.expire_if_overdue(game)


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
    for start in range(0, len(thinking), _GAMES_A_QUERY):
        games = Game.objects.filter(pk__in=thinking[start : start + _GAMES_A_QUERY])
        await in_thread(games.update, attended_ms=now)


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


@every(seconds=1)
async def fill_stock() -> None:
    while solving.DEALING.ready.is_set() and await solving.STOCK.run(dealing.add_to_stock):
        pass


@every(seconds=5)
async def pack_finished_games() -> None:
    while await in_thread(packing.pack_some):  # noqa: ASYNC110 (a rest, for moves to get by)
        await asyncio.sleep(_REST_SECONDS)


@every(seconds=3600)
async def clear_untouched_games() -> None:
    await CHORES.run(players.delete_untouched_solo_games)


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
    for start in range(0, len(heard), _GAMES_A_QUERY):
        for note in await in_thread(_missed, dict(heard[start : start + _GAMES_A_QUERY])):
            hub.catch_up(note)


def _missed(heard: dict[int, int]) -> list[Note]:
    now = now_ms()
    newest = log.newest_seq(at_ms__lt=now - _IN_TRANSIT_MS)
    stored = Game.objects.filter(pk__in=heard).values_list("pk", newest)
    behind = [pk for pk, seq in stored if seq and seq > heard[pk]]
    games = Game.objects.filter(pk__in=behind).select_related("deal")
    return [state_note(timed.load(game), now) for game in games]
