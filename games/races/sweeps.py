"""Periodic work on races: endings, lost broadcasts, absent hosts and the quick match queue."""

from datetime import timedelta

from django.db.models import Exists, OuterRef
from django.utils import timezone

from games.live.hub import hub
from games.live.sweeps import every
from games.live.threads import in_thread
from games.play.models import Game
from games.races.live.feed import feeds
from games.races.live.presence import REPORT_EVERY_SECONDS
from games.races.live.sockets import seekers
from games.races.lobby import seats
from games.races.models import Race, Racer, Seek
from games.races.results import settling
from games.races.rivals import queue

TIME_TO_OPEN = timedelta(seconds=30)
LOBBY_KEPT = timedelta(days=1)
_RACES_A_TURN = 500


@every(seconds=5)
def settle_forgotten_races() -> None:
    """A finish settles its race at once. This is for a worker that died in between."""
    playing = Racer.objects.filter(race=OuterRef("pk"), game__status=Game.Status.PLAYING)
    under_way = Race.objects.filter(ended_at=None, starts_at__isnull=False)
    for race_id in under_way.exclude(Exists(playing)).values_list("pk", flat=True)[:_RACES_A_TURN]:
        settling.settle(race_id)


@every(seconds=5)
def void_unopened_races() -> None:
    late = Race.objects.filter(
        kind=Race.Kind.RATED,
        ended_at=None,
        void=False,
        starts_at__lt=timezone.now() - TIME_TO_OPEN,
        racers__game__opened=False,
    )
    for race_id in set(late.values_list("pk", flat=True)):
        settling.call_off(race_id)


@every(seconds=3600)
def clear_away() -> None:
    long_ago = timezone.now() - LOBBY_KEPT
    Race.objects.filter(ended_at=None, starts_at=None, created_at__lt=long_ago).delete()
    Seek.objects.filter(seen_at__lt=long_ago).delete()


@every(seconds=REPORT_EVERY_SECONDS)
async def keep_workers_in_step() -> None:
    """The heartbeat: say again who is here, and read any change that was not heard."""
    if not hub.relay:
        return  # within one process, nothing is lost
    race_ids = list(feeds)
    for start in range(0, len(race_ids), _RACES_A_TURN):
        versions = await in_thread(_versions, race_ids[start : start + _RACES_A_TURN])
        for race_id, version in versions:
            if feed := feeds.get(race_id):
                feed.report()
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
    await in_thread(queue.pair_up)


def _versions(race_ids: list[int]) -> list[tuple[int, int]]:
    return list(Race.objects.filter(pk__in=race_ids).values_list("pk", "version"))
