"""The measures. Each starts its own server, and returns named figures."""

import asyncio
import os
import statistics
import tempfile
import time
from collections.abc import Awaitable, Callable, Iterator, Sequence
from contextlib import contextmanager, suppress
from itertools import chain
from typing import Any

import psutil

from benchmarks.load import boardgameio, spiderweb
from benchmarks.load.client import Racer, in_batches, play
from tests.support.server import Server
from tests.support.services import Postgres, Redis

Figures = dict[str, float]
Seating = Callable[[int], Awaitable[list[spiderweb.Player]]]

SERVER_CORE, LOAD_CORE = sorted(os.sched_getaffinity(0))[:2]


class Meter:
    """Pins a server to its core, and reads what it uses."""

    def __init__(self, pid: int, port: int) -> None:
        self.port = port
        self._process = psutil.Process(pid)
        for thread in self._process.threads():
            with suppress(ProcessLookupError):  # a request's thread may just have ended
                os.sched_setaffinity(thread.id, {SERVER_CORE})

    def cpu(self) -> float:
        return sum(self._process.cpu_times()[:2])

    def megabytes(self) -> float:
        return float(self._process.memory_info().rss / 2**20)

    def wait_until_idle(self) -> None:
        """Start-up work, such as compiling the solver, is no part of any measure."""
        while self._process.cpu_percent(1) > 50:
            pass

    async def cpu_for(self, racers: Sequence[Racer], moves: int, pause: float = 0) -> float:
        before = self.cpu()
        await play(racers, moves, pause)
        return self.cpu() - before


@contextmanager
def our_server(**env: str) -> Iterator[Meter]:
    with (
        tempfile.TemporaryDirectory() as folder,
        Server(folder, SPIDER_RATE_LIMITS="off", **env) as server,
    ):
        meter = Meter(server.process.pid, server.port)
        meter.wait_until_idle()
        yield meter
        if "Traceback" in server.log():
            raise RuntimeError(server.log())


async def seat(seating: Seating, port: int, games: int) -> list[spiderweb.Player]:
    players = list(chain(*await in_batches(seating(port) for _ in range(games))))
    await in_batches((player.sit_down() for player in players), at_once=400)
    return players


async def leave(players: Sequence[Any]) -> None:
    await asyncio.gather(*(player.leave() for player in players))


async def _rate(meter: Meter, racers: Sequence[Racer], moves: int) -> float:
    await play(racers, moves // 5)  # lets Node's compiler warm up
    cpu = await meter.cpu_for(racers, moves)
    await leave(racers)
    return len(racers) * moves / cpu


async def _rates(our_env: dict[str, str], their_database: str, their_moves: int) -> Figures:
    with our_server(**our_env) as meter:
        ours = await _rate(meter, await seat(spiderweb.race, meter.port, 100), 250)
    with boardgameio.server(their_database) as started:
        meter = Meter(*started)
        pairs = await in_batches(boardgameio.race(meter.port) for _ in range(100))
        theirs = await _rate(meter, list(chain(*pairs)), their_moves)
    return {"our moves/CPU-s": ours, "their moves/CPU-s": theirs, "ratio": ours / theirs}


async def sqlite() -> Figures:
    """100 two-player races flat out: ours stored in SQLite, theirs in memory."""
    return await _rates({}, "", 250)


async def postgres() -> Figures:
    """The same, both stored in PostgreSQL, and ours also publishing to Redis."""
    with Postgres() as database, Redis() as redis:
        env = {"DATABASE_URL": database.url, "REDIS_URL": redis.url}
        return await _rates(env, database.url, 25)


async def spectators() -> Figures:
    """500 spectators of one player, who makes 60 moves at 4 a second."""
    with our_server() as meter:
        [player] = await seat(spiderweb.solo, meter.port, 1)
        crowd = [spiderweb.Player(meter.port) for _ in range(500)]
        await in_batches(each.watch(player.game) for each in crowd)
        ours = await meter.cpu_for([player], 60, 0.25)
        await leave([player, *crowd])
    with boardgameio.server() as started:
        meter = Meter(*started)
        pair = await boardgameio.race(meter.port)
        others = [boardgameio.Player(meter.port, pair[0].match, None) for _ in range(500)]
        await in_batches(each.sit_down() for each in others)
        await play(pair[:1], 10)
        theirs = await meter.cpu_for(pair[:1], 60, 0.25)
        await leave([*pair, *others])
    return {"our CPU-s": ours, "their CPU-s": theirs, "ratio": ours / theirs}


async def _crowd(seating: Seating, games: int) -> Figures:
    with our_server() as meter:
        await leave(await seat(seating, meter.port, 10))
        empty = meter.megabytes()
        players = await seat(seating, meter.port, games)
        cpu, began = meter.cpu(), time.perf_counter()
        times = await play(players, 30, pause=1)
        figures = {
            "p50 answer ms": 1000 * statistics.median(times),
            "p99 answer ms": 1000 * statistics.quantiles(times, n=100)[98],
            "% of a core": 100 * (meter.cpu() - cpu) / (time.perf_counter() - began),
            "KB each": 1024 * (meter.megabytes() - empty) / len(players),
        }
        await play(players, 70)
        figures["KB each at move 100"] = 1024 * (meter.megabytes() - empty) / len(players)
        await leave(players)
        meter.wait_until_idle()
        began = time.perf_counter()
        await asyncio.gather(*(player.sit_down() for player in players))
        await play(players, 1)
        figures["s to reconnect and move"] = time.perf_counter() - began
        await leave(players)
    return figures


async def crowd() -> Figures:
    """5,000 solo players make a move a second. At move 100, all reconnect at once."""
    return await _crowd(spiderweb.solo, 5000)


async def racing_crowd() -> Figures:
    """The same in 2,500 races, where each player holds two sockets."""
    return await _crowd(spiderweb.race, 2500)


async def long_game() -> Figures:
    """From connecting to the first state of a game with 5,000 actions."""
    with our_server() as meter:
        [player] = await seat(spiderweb.solo, meter.port, 1)
        await play([player], 5000)
        times = []
        for _ in range(9):
            await player.leave()
            began = time.perf_counter()
            await player.sit_down()
            times.append(time.perf_counter() - began)
        await player.leave()
    return {"ms to open": 1000 * statistics.median(times)}


async def soak() -> Figures:
    """Ten minutes of games and races that start, are played and end."""
    figures: Figures = {"games": 0}
    with our_server() as meter:
        for minute in range(1, 11):
            end = time.monotonic() + 60
            while time.monotonic() < end:
                kinds = (spiderweb.race, spiderweb.solo)
                seated = await asyncio.gather(*(seat(kind, meter.port, 50) for kind in kinds))
                players = list(chain(*seated))
                await play(players, 40)
                await asyncio.gather(*(player.do("resign") for player in players))
                await leave(players)
                figures["games"] += len(players)
            figures[f"MB at minute {minute}"] = meter.megabytes()
    return figures


MEASURES = {
    measure.__name__: measure
    for measure in (sqlite, postgres, spectators, crowd, racing_crowd, long_game, soak)
}
