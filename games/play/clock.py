"""A game's clock, in milliseconds of the server's time."""

import time
from datetime import UTC, datetime, timedelta
from typing import Final, NamedTuple

_EPOCH = datetime.fromtimestamp(0, UTC)
_MILLISECOND = timedelta(milliseconds=1)
_SKEW_MS = 1000

# These numbers are stored.
STOPPED: Final = 0
"""Nobody is at the table. It starts when somebody comes."""
RUNNING: Final = 1
PAUSED: Final = 2
"""By the player, until they resume or act."""
ENDED: Final = 3


def now_ms() -> int:
    return time.time_ns() // 1_000_000


def to_ms(moment: datetime) -> int:
    return (moment - _EPOCH) // _MILLISECOND


def from_ms(ms: int) -> datetime:
    return _EPOCH + ms * _MILLISECOND


class Clock(NamedTuple):
    """It showed `ms` at the time `at`. Of two readings of one clock, the greater is the later."""

    ms: int = 0
    at: int = 0
    state: int = STOPPED

    def read(self, now: int) -> int:
        ms, at, state = self
        return ms + now - at if state == RUNNING and now > at else ms

    def set(self, state: int, now: int) -> Clock:
        if state != self.state and 0 <= self.at - now < _SKEW_MS:
            return Clock(self.ms, self.at + 1, state)  # within a millisecond, it is still the later
        return Clock(self.read(now), now, state)

    def or_later(self, other: Clock) -> Clock:
        if self.state == ENDED:
            return self
        return other if other > self or other.state == ENDED else self
