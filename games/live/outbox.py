"""What is on its way out through one socket. Putting something in never waits or raises."""

import asyncio
import logging
from collections import deque
from collections.abc import Awaitable, Callable
from contextlib import suppress
from typing import Any

from games.live.tasks import spawn

logger = logging.getLogger(__name__)

MOST_UNREAD = 2**20
"""Characters here, and bytes where the server holds them."""

SHORTCUT = "spiderweb.shortcut"
"""An ASGI extension that spares a task for each frame. `write` sends a text at once, and the server
bounds what is unread. `listen` takes a function, to be called in place of `receive` for a text."""

_LAST_WORDS_SECONDS = 5

type Event = dict[str, Any]


class Outbox:
    __slots__ = ("_events", "_send", "_sending", "_size", "_write", "is_shut")

    def __init__(self, scope: dict[str, Any], send: Callable[[Event], Awaitable[None]]) -> None:
        self._send = send
        self._write = (scope.get("extensions") or {}).get(SHORTCUT, {}).get("write")
        self._events: deque[Event] | None = None
        self._sending: asyncio.Task[None] | None = None
        self._size = 0
        self.is_shut = False

    def put(self, text: str) -> None:
        if self.is_shut:
            return
        if self._write:
            self._write(text)
        elif self._events and self._size > MOST_UNREAD:
            logger.warning("Cut off a client that does not read.")
            self._events.clear()
            self.shut(4429, "Too much is unread.")
        else:
            self._size += len(text)
            self._queue({"type": "websocket.send", "text": text})

    def shut(self, code: int, reason: str) -> None:
        """Close the socket, after what was put in before."""
        if not self.is_shut:
            self.is_shut = True
            fitting = reason.encode()[:123].decode(errors="ignore")  # a close frame holds no more
            self._queue({"type": "websocket.close", "code": code, "reason": fitting})

    async def flush(self) -> None:
        """Send what is left, unless the client takes too long over it."""
        self.is_shut = True
        if self._sending:
            with suppress(TimeoutError):
                await asyncio.wait_for(self._sending, _LAST_WORDS_SECONDS)

    def _queue(self, event: Event) -> None:
        if self._events is None:
            self._events = deque()
            self._sending = spawn(self._send_all(self._events))
        self._events.append(event)

    async def _send_all(self, events: deque[Event]) -> None:
        try:
            while events:
                event = events.popleft()
                self._size -= len(event.get("text", ""))
                await self._send(event)
        except Exception as error:  # each server has its own for a client that has gone
            logger.debug("A socket failed: %r", error)
            self.is_shut = True
        finally:
            self._events = self._sending = None
