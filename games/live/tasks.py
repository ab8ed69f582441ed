"""Background tasks whose failures are logged."""

import asyncio
import logging
from collections.abc import Coroutine
from contextvars import Context
from typing import Any

logger = logging.getLogger(__name__)

_running: set[asyncio.Task[Any]] = set()  # the event loop holds tasks only weakly


def spawn(work: Coroutine[Any, Any, object], context: Context | None = None) -> asyncio.Task[Any]:
    task = asyncio.create_task(work, context=context)
    _running.add(task)
    task.add_done_callback(_finish)
    return task


def _finish(task: asyncio.Task[Any]) -> None:
    _running.discard(task)
    if not task.cancelled() and (error := task.exception()):
        logger.error("A background task failed.", exc_info=error)
