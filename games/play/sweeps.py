"""Periodic work on games: deadlines, the stock, packing and clearing."""

import asyncio

from django.utils import timezone

from games.live.sweeps import CHORES, every
from games.live.threads import in_thread
from games.play import dealing, players, services, solving
from games.play.live import sweeps  # noqa: F401 (it declares those of open sockets)
from games.play.models import Game
from games.play.stored import packing

_EXPIRIES_A_SWEEP = 200
_REST_SECONDS = 0.05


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


@every(seconds=3600)
async def clear_untouched_games() -> None:
    await CHORES.run(players.delete_untouched_solo_games)
