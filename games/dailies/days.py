"""Days, weeks and months, as the dailies count them: in UTC, wherever the player is."""

from datetime import UTC, date, datetime, time, timedelta

from django.utils import timezone

FIRST_DAY = date(2026, 1, 1)
DAY = timedelta(days=1)
_GRACE = timedelta(hours=1)


def today() -> date:
    return timezone.now().astimezone(UTC).date()


def ends_at(day: date) -> datetime:
    return datetime.combine(day + DAY, time(), UTC)


def closes_at(day: date) -> datetime:
    """A game that was started late has this long to be finished."""
    return ends_at(day) + _GRACE


def is_closed(day: date) -> bool:
    return timezone.now() >= closes_at(day)


def start_of(span: str, day: date) -> date:
    """The first day of the "week" or "month" that holds the day."""
    return day - day.weekday() * DAY if span == "week" else day.replace(day=1)


def neighbours(span: str, start: date) -> tuple[date | None, date | None]:
    """The starts of the weeks or months before and after, where those had dailies."""
    before = start_of(span, start - DAY)
    after = start_of(span, start + (7 if span == "week" else 31) * DAY)
    return before if start > FIRST_DAY else None, after if after <= today() else None
