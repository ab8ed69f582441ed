"""A game's clock, in milliseconds of the server's time."""

import time
from datetime import UTC, datetime, timedelta

from msgspec import Struct

_EPOCH = datetime.fromtimestamp(0, UTC)
_MILLISECOND = timedelta(milliseconds=1)


def now_ms() -> int:
    return time.time_ns() // 1_000_000


def to_ms(moment: datetime) -> int:
    return (moment - _EPOCH) // _MILLISECOND


def from_ms(ms: int) -> datetime:
    return _EPOCH + ms * _MILLISECOND


class Clock(Struct, frozen=True, gc=False):
    banked: int = 0
    running_since: int | None = None

    def read(self, now: int) -> int:
        if self.running_since is None:
            return self.banked
        return self.banked + max(now - self.running_since, 0)

    def started(self, now: int) -> "Clock":
        return Clock(self.banked, now) if self.running_since is None else self

    def stopped(self, now: int) -> "Clock":
        return Clock(self.read(now))
