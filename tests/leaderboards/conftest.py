import time
from datetime import UTC, datetime, timedelta

import pytest
from django.utils import timezone

from games.play import dealing
from games.play.clock import to_ms
from tests.leaderboards.stories import known_deal


class Clock:
    now = datetime(2026, 3, 11, 12, tzinfo=UTC)
    """A Wednesday."""

    @property
    def minute_of_day(self):
        return 60 * self.now.hour + self.now.minute

    def set(self, text):
        self.now = datetime.fromisoformat(text).replace(tzinfo=UTC)

    def advance(self, **span):
        self.now += timedelta(**span)


@pytest.fixture
def clock(db, monkeypatch):
    """Time stands still until it is moved, and every fresh deal has a known win."""
    clock = Clock()
    monkeypatch.setattr(timezone, "now", lambda: clock.now)
    monkeypatch.setattr(time, "time_ns", lambda: to_ms(clock.now) * 1_000_000)
    monkeypatch.setattr(dealing, "fresh_deal", known_deal)
    return clock
