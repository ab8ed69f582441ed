"""Periodic work on races: starts, endings, lost broadcasts, absent hosts and the queue."""

from collections.abc import Sequence
from contextlib import suppress
from datetime import timedelta
from itertools import batched

from django.db.models import Exists, OuterRef, Q, QuerySet
from django.utils import timezone

from games.live.refusal import Busy
from games.live.rooms.hub import hub
from games.live.sweeps import SWEEPS, every
from games.live.threads import Lane, in_thread
from games.play.models import Game
from games.races.live.feed import feeds
from games.races.live.sockets import seekers
from games.races.lobby import rematch, seats
from games.races.models import Race, Racer, Seek
from games.races.results import settling
from games.races.rivals import now, queue
from games.races.terms import Format

LOBBY_KEPT = timedelta(days=1)
_RACES_A_TURN = 500
_STARTS = Lane("race starts", threads=1, queue=1)
"""A start waits for its bots, which no database thread should."""


@every(seconds=0.5)
def settle_due_races() -> None:
    """Those whose time is up, or that a recording has just won."""
    _settle(settling.under_way().filter(due_at__lte=timezone.now()))


@every(seconds=3)
def settle_forgotten_races() -> None:
    """A no-show sends no signal, and a worker that died may not have settled what it stored."""
    racers = Racer.objects.filter(race=OuterRef("pk"), game__isnull=False)
    playing = Q(game__status=Game.Status.PLAYING)
    _settle(
        settling.under_way().filter(
            ~Exists(racers.filter(playing))
            | Exists(racers.filter(game__status=Game.Status.WON, place=None))
            | Q(Exists(racers.filter(~playing | Q(game__opened=False))), kind=Race.Kind.RATED)
            | Q(Exists(racers.filter(game__runs__gt=0)), format=Format.FIRST_RUN)
        )
    )


@every(seconds=0.5)
async def start_gatherings() -> None:
    for race_id in await in_thread(lambda: list(now.gathered().values_list("pk", flat=True))):
        with suppress(Busy):  # the next turn tries again
            await _STARTS.run(now.start, race_id)


@every(seconds=5)
async def count_who_waits_for_a_rematch() -> None:
    rosters = [feed.roster for feed in feeds.values() if feed.roster.is_rematch]
    if here := [each.view.seat for roster in rosters for each in roster.racers if each.view.online]:
        await in_thread(rematch.keep_waiting, here)
    await in_thread(rematch.stop_counting_the_absent)


@every(seconds=3600)
def clear_away() -> None:
    long_ago = timezone.now() - LOBBY_KEPT
    Race.objects.filter(ended_at=None, starts_at=None, created_at__lt=long_ago).delete()
    Seek.objects.filter(seen_at__lt=long_ago).delete()


@every(seconds=5)
async def keep_workers_in_step() -> None:
    """The heartbeat: read any change that was not heard."""
    if not hub.relay:
        return  # within one process, nothing is lost
    for race_ids in batched(list(feeds), _RACES_A_TURN, strict=False):
        for race_id, version in await in_thread(_versions, race_ids):
            if feed := feeds.get(race_id):
                feed.catch_up(version)


@every(seconds=2)
async def replace_absent_hosts() -> None:
    heirs = [(feed, heir) for feed in feeds.values() if (heir := feed.heir())]
    for feed, heir in heirs:
        await in_thread(seats.hand_over, feed.race_id, feed.roster.host_id, heir)


@every(seconds=1)
async def match_seekers() -> None:
    waiting = {seek_id: socket for seek_id, socket in seekers.items() if not socket.matched}
    if not waiting:
        return
    await in_thread(queue.keep_waiting, waiting)
    for note in await in_thread(queue.matches, [each.player_id for each in waiting.values()]):
        hub.publish_now(note)  # in case the word from another worker was lost
    with suppress(Busy):  # the next turn tries again
        await SWEEPS.run(queue.pair_up)


def _settle(races: QuerySet[Race]) -> None:
    for race_id in races.values_list("pk", flat=True)[:_RACES_A_TURN]:
        settling.settle(race_id)


def _versions(race_ids: Sequence[int]) -> list[tuple[int, int]]:
    return list(Race.objects.filter(pk__in=race_ids).values_list("pk", "version"))
