"""What the clients of both servers share, so that both are driven in the same way."""

import asyncio
import random
import time
from collections.abc import Awaitable, Iterable, Sequence
from typing import Protocol

from websockets.asyncio.client import ClientConnection, connect

UNDO_SHARE = 0.1


class Racer(Protocol):
    async def move(self) -> None:
        """Play a random legal move, or now and then an undo, and wait for the answer."""


async def open_socket(url: str, cookie: str = "") -> ClientConnection:
    return await connect(
        url,
        additional_headers={"Cookie": cookie},
        compression=None,
        open_timeout=120,
        ping_interval=None,
        proxy=None,
    )


async def in_batches[T](jobs: Iterable[Awaitable[T]], at_once: int = 8) -> list[T]:
    turn = asyncio.Semaphore(at_once)

    async def run(job: Awaitable[T]) -> T:
        async with turn:
            return await job

    return await asyncio.gather(*map(run, jobs))


async def play(racers: Sequence[Racer], moves: int, pause: float = 0) -> list[float]:
    """Each makes so many moves, `pause` seconds apart or flat out. Returns every answer time."""
    times: list[float] = []

    async def run(racer: Racer) -> None:
        start = time.perf_counter() + random.random() * pause
        for n in range(moves):
            if pause:  # counted from when the move was due, so that a backlog cannot hide
                await asyncio.sleep((sent := start + n * pause) - time.perf_counter())
            else:
                sent = time.perf_counter()
            await racer.move()
            times.append(time.perf_counter() - sent)

    await asyncio.gather(*map(run, racers))
    return times
