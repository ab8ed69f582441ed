"""A club's event that comes again each week."""

from datetime import datetime, timedelta
from zoneinfo import ZoneInfo

from django.utils import timezone

from games.events.models import Event
from games.races.lobby.codes import EVENT_CODE_LENGTH, save_with_code

_KEPT = ("name", "host_id", "club_id", "rounds", "break_seconds", "zone", "terms")


def next_start(event: Event) -> datetime:
    """On the same weekday at the same hour of the host's clock, across a change to summer time."""
    assert event.starts_at
    start = event.starts_at.astimezone(ZoneInfo(event.zone))
    while (start := start + timedelta(weeks=1)) <= timezone.now():
        pass
    return start


def pass_on(event: Event) -> None:
    """Make next week's event, for a locked one that the caller then saves."""
    start = next_start(event)
    kept = {name: getattr(event, name) for name in _KEPT}
    save_with_code(Event(**kept, weekly=True, starts_at=start, next_at=start), EVENT_CODE_LENGTH)
    event.weekly = False
