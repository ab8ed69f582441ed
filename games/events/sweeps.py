"""Periodic work on events. Every worker does all of it, so an event outlives any one of them."""

from contextlib import suppress
from datetime import timedelta

from django.db import transaction
from django.db.models import Q
from django.utils import timezone

from games.events import absence, locks, rounds
from games.events.clubs import weekly
from games.events.live.feed import feeds
from games.events.models import Event
from games.live.refusal import Busy
from games.live.sweeps import every
from games.live.threads import in_thread

CODE_KEPT = timedelta(days=1)
WAIT_PAST_THE_START = timedelta(hours=6)
WAIT_WITH_NO_START = timedelta(days=30)


@every(seconds=1)
def move_events_on() -> None:
    settled = rounds.under_way().filter(race__ended_at__isnull=False)
    for event_id in settled.values_list("event", flat=True):
        rounds.score(event_id)
    with suppress(Busy):  # the solver cannot deal just now
        for event in rounds.due():
            rounds.start(event)


@every(seconds=absence.LOOK_EVERY_SECONDS)
async def stop_deserted_rounds() -> None:
    await in_thread(absence.look, set(absence.open_tables))


@every(seconds=3)
async def read_unheard_changes() -> None:
    if feeds:
        versions = await in_thread(_versions, list(feeds))
        for event_id, version in versions.items():
            if feed := feeds.get(event_id):
                feed.catch_up(version)


@every(seconds=600)
def clear_away() -> None:
    """An event that never began ends or, if it is weekly, moves on to its next week."""
    now = timezone.now()
    Event.objects.filter(code__isnull=False, ended_at__lt=now - CODE_KEPT).update(code=None)
    stale = Q(next_at__lt=now - WAIT_PAST_THE_START)
    stale |= Q(next_at=None, created_at__lt=now - WAIT_WITH_NO_START)
    lobbies = Event.objects.filter(stale, ended_at=None, rounds_started=0)
    for event_id in lobbies.values_list("pk", flat=True):
        with transaction.atomic():
            if not (event := lobbies.select_for_update().filter(pk=event_id).first()):
                continue
            if event.weekly:
                event.starts_at = event.next_at = weekly.next_start(event)
                event.entrants.all().delete()
                locks.save(event)
            else:
                rounds.end(event)


def _versions(event_ids: list[int]) -> dict[int, int]:
    """One that is gone counts as changed."""
    stored = dict(Event.objects.filter(pk__in=event_ids).values_list("pk", "version"))
    return {pk: stored.get(pk, 2**62) for pk in event_ids}
