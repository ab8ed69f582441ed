"""Blocking work, kept off the event loop."""

import asyncio
from collections.abc import Callable
from concurrent.futures import Future, ThreadPoolExecutor
from functools import partial
from threading import BoundedSemaphore
from typing import ParamSpec, TypeVar

from django.db import connection

from games.live import metrics
from games.live.refusal import Busy

P = ParamSpec("P")
T = TypeVar("T")

# Channels would queue every query on one thread, where a slow one delays all sockets.
_database_threads = ThreadPoolExecutor(4, "database")


async def in_thread(call: Callable[P, T], *args: P.args, **kwargs: P.kwargs) -> T:
    """Run a function that uses the database or the cache."""
    work = partial(call, *args, **kwargs)
    return await asyncio.wrap_future(_database_threads.submit(_tidily, work))


def _tidily(work: Callable[[], T]) -> T:
    try:
        return work()
    finally:
        give_back_connection()


def give_back_connection() -> None:
    """To PostgreSQL's pool, before any long wait. The next query takes another.

    A SQLite one is kept, since opening it costs more than a query.
    """
    if connection.vendor != "sqlite" and not connection.in_atomic_block:
        connection.close()


class Lane:
    """Threads for one kind of heavy work, with a short queue in front of them."""

    def __init__(self, name: str, threads: int, queue: int) -> None:
        self._threads = ThreadPoolExecutor(threads, name)
        self._places = BoundedSemaphore(threads + queue)
        self._length = metrics.QUEUE.labels(name)

    def submit(self, call: Callable[P, T], *args: P.args, **kwargs: P.kwargs) -> Future[T]:
        """Raises `Busy` at once when the queue is full."""
        if not self._places.acquire(blocking=False):
            raise Busy("The solver is busy. Try again in a moment.")
        self._length.inc()
        future = self._threads.submit(_tidily, partial(call, *args, **kwargs))
        future.add_done_callback(self._leave)
        return future

    async def run(self, call: Callable[P, T], *args: P.args, **kwargs: P.kwargs) -> T:
        return await asyncio.wrap_future(self.submit(call, *args, **kwargs))

    def wait_for(self, call: Callable[P, T], *args: P.args, **kwargs: P.kwargs) -> T:
        """For a view. A queue of these would empty the pool, so each gives its connection back."""
        give_back_connection()
        return self.submit(call, *args, **kwargs).result()

    def _leave(self, _: object) -> None:
        self._length.dec()
        self._places.release()
