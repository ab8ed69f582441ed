"""Blocking work, kept off the event loop."""

import asyncio
from collections.abc import Callable
from concurrent.futures import Future, ThreadPoolExecutor
from threading import BoundedSemaphore

from django.utils import translation
from django.utils.translation import gettext as _

from games.live import metrics
from games.live.refusal import Busy
from games.live.turns import give_back_connection, resting

# Channels would queue every query on one thread, where a slow one delays all sockets.
_database_threads = ThreadPoolExecutor(4, "database")


async def in_thread[**P, T](call: Callable[P, T], *args: P.args, **kwargs: P.kwargs) -> T:
    """Run a function that uses the database or the cache."""
    return await asyncio.wrap_future(_database_threads.submit(_job(call, *args, **kwargs)))


def _job[**P, T](call: Callable[P, T], *args: P.args, **kwargs: P.kwargs) -> Callable[[], T]:
    """The call as another thread should make it: in the caller's language, and leaving no mess."""
    language = translation.get_language()

    def job() -> T:
        try:
            with translation.override(language):
                return call(*args, **kwargs)
        finally:
            give_back_connection()

    return job


class Lane:
    """Threads for one kind of heavy work, with a short queue in front of them."""

    def __init__(self, name: str, threads: int, queue: int) -> None:
        self._threads = ThreadPoolExecutor(threads, name)
        self._places = BoundedSemaphore(threads + queue)
        self._length = metrics.QUEUE.labels(name)

    def submit[**P, T](self, call: Callable[P, T], *args: P.args, **kwargs: P.kwargs) -> Future[T]:
        """Raises `Busy` at once when the queue is full."""
        if not self._places.acquire(blocking=False):
            raise Busy(_("The server is busy. Try again in a moment."))
        self._length.inc()
        future = self._threads.submit(_job(call, *args, **kwargs))
        future.add_done_callback(self._leave)
        return future

    async def run[**P, T](self, call: Callable[P, T], *args: P.args, **kwargs: P.kwargs) -> T:
        return await asyncio.wrap_future(self.submit(call, *args, **kwargs))

    def wait_for[**P, T](self, call: Callable[P, T], *args: P.args, **kwargs: P.kwargs) -> T:
        """For a view, which holds no connection and no turn in the meantime."""
        with resting():
            return self.submit(call, *args, **kwargs).result()

    def _leave(self, future: object) -> None:
        self._length.dec()
        self._places.release()
