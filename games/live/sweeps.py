"""Periodic work. Every worker runs every sweep, so each must be safe to run twice at once.

An app declares its own in a module named `sweeps`.
"""

import asyncio
import inspect
import logging
from collections.abc import AsyncIterator, Callable
from contextlib import asynccontextmanager

from django.db import InterfaceError, OperationalError

from games.live.tasks import spawn
from games.live.threads import Lane

logger = logging.getLogger(__name__)


SWEEPS = Lane("sweeps", threads=3, queue=100)
"""Apart from the threads that sockets wait for, since a sweep may itself wait for the solver."""
CHORES = Lane("chores", threads=1, queue=8)
"""For a sweep that may take minutes."""

_sweeps: list[tuple[float, Callable[[], object]]] = []


def every[Sweep: Callable[[], object]](seconds: float) -> Callable[[Sweep], Sweep]:
    """Run a function at start-up and then so often. A plain one runs in `SWEEPS`."""

    def register(sweep: Sweep) -> Sweep:
        _sweeps.append((seconds, sweep))
        return sweep

    return register


@asynccontextmanager
async def running() -> AsyncIterator[None]:
    tasks = [spawn(_repeat(seconds, sweep)) for seconds, sweep in _sweeps]
    yield
    for task in tasks:
        task.cancel()


async def _repeat(seconds: float, sweep: Callable[[], object]) -> None:
    while True:
        try:
            await (sweep() if inspect.iscoroutinefunction(sweep) else SWEEPS.run(sweep))
        except (OperationalError, InterfaceError) as error:
            logger.warning("%s waits for the database: %s", sweep.__name__, error)
        except Exception:
            logger.exception("%s failed.", sweep.__name__)
        await asyncio.sleep(seconds)
