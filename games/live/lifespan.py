"""Runs a worker's background work beside an ASGI application, once, on the loop that serves it."""

import asyncio
from collections.abc import Awaitable, Callable
from contextlib import AbstractAsyncContextManager, AsyncExitStack
from contextvars import Context
from typing import Any

type Application = Callable[[Any, Any, Any], Awaitable[None]]


class Lifespan:
    """Under a server that sends no lifespan events, such as Daphne, the first request starts it."""

    def __init__(
        self, application: Application, work: Callable[[], AbstractAsyncContextManager[None]]
    ) -> None:
        self._application = application
        self._work = work
        self._running = AsyncExitStack()
        self._starting: asyncio.Task[None] | None = None

    async def start(self) -> None:
        if not self._starting:  # with a context of its own, it takes nothing over from a request
            entering = self._running.enter_async_context(self._work())
            self._starting = asyncio.create_task(entering, context=Context())
        await asyncio.shield(self._starting)

    async def stop(self) -> None:
        await self._running.aclose()
        self._starting = None

    async def __call__(self, scope: Any, receive: Any, send: Any) -> None:
        if scope["type"] == "lifespan":
            for step in (self.start, self.stop):
                event = await receive()
                await step()
                await send({"type": f"{event['type']}.complete"})
        else:
            await self.start()
            await self._application(scope, receive, send)
