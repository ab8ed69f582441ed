"""Rate limits: shared ones in the cache, and a cheap one for sockets."""

import logging
import time
from dataclasses import dataclass

from django.conf import settings
from django.core.cache import cache
from redis import RedisError

from games.live.refusal import TooFast

logger = logging.getLogger(__name__)


@dataclass(frozen=True)
class Limit:
    """So many of something in a window of time, counted across workers."""

    what: str
    """In the plural, as the player would say it: "new games"."""
    count: int
    seconds: int

    def spend(self, who: object) -> None:
        """Count one for a player or an address. Raises `TooFast`. Blocks on the cache."""
        if not settings.RATE_LIMITS:
            return
        window, elapsed = divmod(int(time.time()), self.seconds)
        key = f"limit:{self.what.replace(' ', '-')}:{who}:{window}"
        try:
            used = 1 if cache.add(key, 1, 2 * self.seconds) else cache.incr(key)
        except (RedisError, ValueError) as error:  # `incr` finds no key after a restart
            logger.warning("Not limiting %s while Redis is away: %s", self.what, error)
            return
        if used > self.count:
            wait = self.seconds - elapsed
            raise TooFast(f"Too many {self.what}. Try again in {wait} seconds.")


class Bucket:
    """A token bucket. Refused tries go on draining it, which tells a flood from a hurry."""

    __slots__ = ("_filled_at", "burst", "rate", "tokens")

    def __init__(self, rate: float, burst: float) -> None:
        self.rate = rate
        self.burst = self.tokens = burst
        self._filled_at = time.monotonic()

    def take(self, count: int = 1) -> bool:
        """A refused try costs one token, however many it asked for."""
        now = time.monotonic()
        tokens = min(self.burst, self.tokens + (now - self._filled_at) * self.rate)
        self.tokens, self._filled_at = tokens - (count if tokens >= count else 1), now
        return tokens >= count

    def is_full(self) -> bool:
        return self.tokens + (time.monotonic() - self._filled_at) * self.rate >= self.burst
