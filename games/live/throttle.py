"""Rate limits: shared ones in the cache, and a cheap one for sockets."""

import logging
import time
from contextlib import suppress
from dataclasses import dataclass
from math import ceil

from django.conf import settings
from django.core.cache import cache
from django.utils.text import slugify
from django.utils.translation import gettext, ngettext
from redis import RedisError

from games.live.refusal import TooFast

logger = logging.getLogger(__name__)

_MINUTE = 60


@dataclass(frozen=True)
class Limit:
    """So many of something in a window of time, counted across workers."""

    complaint: str
    """A whole sentence, marked with `gettext_noop`. It is also the count's name in the cache."""
    count: int
    seconds: int

    def spend(self, who: object) -> None:
        """Count one for a player or an address. Raises `TooFast`. Blocks on the cache."""
        if not settings.RATE_LIMITS:
            return
        key = self._key(who)
        try:
            used = 1 if cache.add(key, 1, 2 * self.seconds) else cache.incr(key)
        except (RedisError, ValueError) as error:  # `incr` finds no key after a restart
            logger.warning("Not limiting while Redis is away: %s", error)
            return
        if used > self.count:
            raise TooFast(f"{gettext(self.complaint)} {self._advice()}")

    def refund(self, who: object) -> None:
        """For a limit on failures: the try that was counted has turned out well."""
        with suppress(RedisError, ValueError):  # there is no key in a new window
            cache.decr(self._key(who))

    def _key(self, who: object) -> str:
        return f"limit:{slugify(self.complaint)}:{who}:{int(time.time()) // self.seconds}"

    def _advice(self) -> str:
        wait = self.seconds - int(time.time()) % self.seconds
        if wait > _MINUTE:
            wait = ceil(wait / _MINUTE)
            text = ngettext(
                "Try again in %(count)s minute.", "Try again in %(count)s minutes.", wait
            )
        else:
            text = ngettext(
                "Try again in %(count)s second.", "Try again in %(count)s seconds.", wait
            )
        return text % {"count": wait}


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
