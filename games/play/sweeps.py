"""Periodic work on games: deadlines, the stock, packing, and broadcasts that were lost."""

import asyncio

from django.utils import timezone

from games.live.hub import hub
from games.live.notes import Note
from games.live.sweeps import every
from games.live.threads import in_thread
from games.play import dealing, log, packing, services, solving, timed
from games.play.clock import now_ms
from games.play.messages import GAME_ROOMS, state_note
from games.play.models import Game

_EXPIRIES_A_SWEEP = 200
_IN_TRANSIT_MS = 1000
_REST_SECONDS = 0.05
_GAMES_A_QUERY = 500


@every(seconds=1)
def expire_overdue_games() -> None:
    overdue = Game.objects.filter(status=Game.Status.PLAYING, deadline__lte=timezone.now())
    for game in overdue.select_related("deal")[:_EXPIRIES_A_SWEEP]:
        services.expire_if_overdue(game)


@every(seconds=1)
async def fill_stock() -> None:
    while solving.DEALING.ready.is_set() and await solving.STOCK.run(dealing.add_to_stock):
        pass


@every(seconds=5)
async def pack_finished_games() -> None:
    while await in_thread(packing.pack_some):  # noqa: ASYNC110 (a rest, for moves to get by)
        await asyncio.sleep(_REST_SECONDS)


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
