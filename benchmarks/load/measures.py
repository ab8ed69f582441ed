"""The measures. Each starts its own server, and returns named figures."""

import asyncio
import statistics
import time
from collections.abc import Awaitable, Callable, Sequence
from functools import partial
from itertools import chain
from typing import Any

from benchmarks.load import boardgameio, spiderweb
from benchmarks.load.checkout import Checkout, Meter
from benchmarks.load.client import Racer, in_batches, play
from tests.support.services import Postgres, Redis

type Figures = dict[str, float]
type Seating = Callable[[int], Awaitable[list[spiderweb.Player]]]


def racing(ours: Checkout) -> Seating:
    return partial(spiderweb.race, one_socket=ours.one_socket)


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


async def _our_rate(ours: Checkout, **env: str) -> float:
    with ours.server(**env) as meter:
        return await _rate(meter, await seat(racing(ours), meter.port, ours.count(100)), 250)


async def _beside_theirs(ours: Checkout, rate: float, database: str, moves: int) -> Figures:
    with boardgameio.server(database) as started:
        meter = Meter(*started)
        pairs = await in_batches(boardgameio.race(meter.port) for _ in range(ours.count(100)))
        theirs = await _rate(meter, list(chain(*pairs)), moves)
    return {"our moves/CPU-s": rate, "their moves/CPU-s": theirs, "ratio": rate / theirs}


async def moves(ours: Checkout) -> Figures:
    """100 two-player races flat out, stored in SQLite."""
    return {"moves/CPU-s": await _our_rate(ours)}


async def sqlite(ours: Checkout) -> Figures:
    """The same, beside boardgame.io in memory."""
    return await _beside_theirs(ours, await _our_rate(ours), "", 250)


async def postgres(ours: Checkout) -> Figures:
    """The same, both stored in PostgreSQL, and ours also publishing to Redis."""
    with Postgres() as database, Redis() as redis:
        rate = await _our_rate(ours, DATABASE_URL=database.url, REDIS_URL=redis.url)
        return await _beside_theirs(ours, rate, database.url, 25)


async def spectators(ours: Checkout) -> Figures:
    """500 spectators of one player, who makes 60 moves at 4 a second."""
    with ours.server() as meter:
        [player] = await seat(spiderweb.solo, meter.port, 1)
        crowd = [spiderweb.Player(meter.port) for _ in range(ours.count(500))]
        await in_batches(each.watch(player.game) for each in crowd)
        cost = await meter.cpu_for([player], 60, 0.25)
        await leave([player, *crowd])
    with boardgameio.server() as started:
        meter = Meter(*started)
        pair = await boardgameio.race(meter.port)
        others = [
            boardgameio.Player(meter.port, pair[0].match, None) for _ in range(ours.count(500))
        ]
        await in_batches(each.sit_down() for each in others)
        await play(pair[:1], 10)
        theirs = await meter.cpu_for(pair[:1], 60, 0.25)
        await leave([*pair, *others])
    return {"our CPU-s": cost, "their CPU-s": theirs, "ratio": cost / theirs}


async def _crowd(ours: Checkout, seating: Seating, games: int) -> Figures:
    with ours.server() as meter:
        await leave(await seat(seating, meter.port, 10))
        empty = meter.megabytes()
        players = await seat(seating, meter.port, ours.count(games))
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


async def crowd(ours: Checkout) -> Figures:
    """5,000 solo players make a move a second. At move 100, all reconnect at once."""
    return await _crowd(ours, spiderweb.solo, 5000)


async def large_crowd(ours: Checkout) -> Figures:
    """The same with 7,500."""
    return await _crowd(ours, spiderweb.solo, 7500)


async def racing_crowd(ours: Checkout) -> Figures:
    """The same with 5,000, in 2,500 races."""
    return await _crowd(ours, racing(ours), 2500)


async def long_game(ours: Checkout) -> Figures:
    """From connecting to the first state of a game with 5,000 actions."""
    with ours.server() as meter:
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


async def soak(ours: Checkout) -> Figures:
    """Ten minutes of games and races that start, are played and end."""
    figures: Figures = {"games": 0}
    with ours.server() as meter:
        for minute in range(1, 11):
            end = time.monotonic() + 60
            while time.monotonic() < end:
                kinds = (racing(ours), spiderweb.solo)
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
    for measure in (
        moves,
        sqlite,
        postgres,
        spectators,
        crowd,
        large_crowd,
        racing_crowd,
        long_game,
        soak,
    )
}
