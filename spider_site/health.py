"""/healthz, for load balancers and container runtimes. It answers however busy the pages are."""

import asyncio
import logging
import time
from typing import Any

from django.db import Error, connection

from games.live.threads import Lane
from games.play.live.journal import journal

logger = logging.getLogger(__name__)

_PATIENCE_SECONDS = 2
_VALID_SECONDS = 0.5
# Each needs a commit on disk, and changes no row.
_WRITES = {"sqlite": "PRAGMA user_version = 0", "postgresql": "SELECT pg_current_xact_id()"}


class Health:
    """Redis is left out on purpose: play goes on without it, so the worker should stay in use."""

    def __init__(self) -> None:
        self._lane = Lane("health", threads=1, queue=1)
        self._probe: asyncio.Future[str] | None = None
        self._probed_at = 0.0
        self._fault = ""

    async def __call__(self, scope: Any, receive: Any, send: Any) -> None:
        fault = "moves are not being saved" if journal.delayed else await self._find_fault()
        if fault and not self._fault:
            logger.error("/healthz fails: %s", fault)
        self._fault = fault
        headers = [(b"content-type", b"text/plain"), (b"cache-control", b"no-store")]
        body = b"The database cannot store anything.\n" if fault else b"ok\n"
        status = 503 if fault else 200
        await send({"type": "http.response.start", "status": status, "headers": headers})
        await send({"type": "http.response.body", "body": body})

    async def _find_fault(self) -> str:
        """All who ask share one probe, so that neither a flood nor a silent database piles up."""
        now = time.monotonic()
        if not self._probe or (self._probe.done() and now > self._probed_at + _VALID_SECONDS):
            self._probe, self._probed_at = asyncio.wrap_future(self._lane.submit(_write)), now
        done, _ = await asyncio.wait([self._probe], timeout=_PATIENCE_SECONDS)
        return done.pop().result() if done else "the database does not answer"


def _write() -> str:
    try:
        with connection.cursor() as cursor:
            cursor.execute(_WRITES[connection.vendor])
    except Error as error:
        return repr(error)
    return ""
