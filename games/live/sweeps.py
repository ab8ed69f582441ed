"""Periodic work. Every worker runs every sweep, so each must be safe to run twice at once.

An app declares its own in a module named `sweeps`.
"""

import asyncio
import inspect
import logging
from collections.abc import AsyncIterator, Callable
from contextlib import asynccontextmanager
from typing import TypeVar

from django.db import InterfaceError, OperationalError

from games.live.tasks import spawn
from games.live.threads import Lane, in_thread

logger = logging.getLogger(__name__)

Sweep = TypeVar("Sweep", bound=Callable[[], object])

CHORES = Lane("chores", threads=1, queue=8)
"""For a sweep that is long, or rests on its way, and so should keep no database thread."""

_sweeps: list[tuple[float, Callable[[], object]]] = []


def every(seconds: float) -> Callable[[Sweep], Sweep]:
    """Run a function at start-up and then so often. A plain one runs in a database thread."""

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
            await (sweep() if inspect.iscoroutinefunction(sweep) else in_thread(sweep))
        except (OperationalError, InterfaceError) as error:
            logger.warning("%s waits for the database: %s", sweep.__name__, error)
        except Exception:
            logger.exception("%s failed.", sweep.__name__)
        await asyncio.sleep(seconds)
