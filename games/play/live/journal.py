"""Group commit: one thread stores all the actions that are waiting, in one transaction."""

import asyncio
import logging
import time
from collections.abc import AsyncIterator, Callable
from concurrent.futures import ThreadPoolExecutor
from contextlib import asynccontextmanager, suppress

from django.db import Error, connection

from games.live import metrics
from games.live.tasks import spawn
from games.play.stored import storage
from games.play.stored.storage import Entry

logger = logging.getLogger(__name__)

_LEAST_GAP_SECONDS = 0.005
_MOST_GAP_SECONDS = 0.015
_RETRY_SECONDS = 0.5
_SLOW_SECONDS = 1.5
_SHUTDOWN_SECONDS = 5

type OnStored = Callable[[bool], object]
type OnDelay = Callable[[], object]
type _Waiting = tuple[Entry, OnStored | None, OnDelay | None]


class Journal:
    def __init__(self) -> None:
        self._waiting: list[_Waiting] = []
        self._batch: list[_Waiting] = []
        self._failing = self.delayed = False

    @asynccontextmanager
    async def running(self) -> AsyncIterator[None]:
        self._loop = asyncio.get_running_loop()
        self._has_work = asyncio.Event()
        self._writer = ThreadPoolExecutor(1, "journal")
        task = spawn(self._keep_committing())
        yield
        emptied = asyncio.Event()  # an empty entry is stored after all that came before it
        self.append(Entry(0), lambda _stored: emptied.set())
        with suppress(TimeoutError):
            await asyncio.wait_for(emptied.wait(), _SHUTDOWN_SECONDS)
        task.cancel()
        self._writer.submit(lambda: connection.close())
        self._writer.shutdown(wait=False)

    def append(
        self, entry: Entry, on_stored: OnStored | None = None, on_delay: OnDelay | None = None
    ) -> None:
        """`on_stored` gets True once the entry is on disk, and False if another took its `seq`.

        While the database fails or hangs, the entry waits and `on_delay` is called again and again.
        """
        self._waiting.append((entry, on_stored, on_delay))
        self._has_work.set()

    async def _keep_committing(self) -> None:
        while await self._has_work.wait():
            # A commit has a fixed cost, which a busy worker spreads over more actions.
            gap = min(_LEAST_GAP_SECONDS + len(self._waiting) / 4000, _MOST_GAP_SECONDS)
            due = time.monotonic() + gap
            self._has_work.clear()
            await self._commit_waiting()
            await asyncio.sleep(due - time.monotonic())

    async def _commit_waiting(self) -> None:
        self._batch = batch = self._waiting
        self._waiting = []
        entries = [entry for entry, _, _ in batch]
        self._alarm = self._loop.call_later(_SLOW_SECONDS, self._ring)
        try:
            results = await self._loop.run_in_executor(
                self._writer, _commit, entries, self._failing
            )
        except Exception as error:  # whatever it is, the one writer must live on
            self._alarm.cancel()
            metrics.COMMIT_FAILURES.inc()
            self._failing = True
            self._tell_of_delay(repr(error))
            self._waiting[:0] = batch
            await asyncio.sleep(_RETRY_SECONDS)
            self._has_work.set()
            return
        self._alarm.cancel()
        if self.delayed:
            logger.info("Moves are being saved again.")
        self._failing = self.delayed = False
        self._batch = []
        for (_, on_stored, _), result in zip(batch, results, strict=True):
            try:
                if on_stored:
                    on_stored(result)
            except Exception:
                logger.exception("An answer failed.")

    def _ring(self) -> None:
        self._alarm = self._loop.call_later(_RETRY_SECONDS, self._ring)
        self._tell_of_delay("the database does not answer")

    def _tell_of_delay(self, cause: str) -> None:
        if not self.delayed:
            logger.error("Moves are not being saved, and will be tried again: %s", cause)
        self.delayed = True
        for _, _, on_delay in self._batch + self._waiting:
            if on_delay:
                on_delay()


def _commit(entries: list[Entry], in_doubt: bool) -> list[bool]:
    """Runs on the writer thread, which keeps its connection until that fails."""
    try:
        with metrics.COMMIT_SECONDS.time():
            results = storage.commit(entries, in_doubt=in_doubt)
    except Error:
        connection.close()
        raise
    metrics.ACTIONS.inc(sum(1 for e, ok in zip(entries, results, strict=True) if ok and e.row))
    return results


journal = Journal()
