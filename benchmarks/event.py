"""`python -m benchmarks.event`: a full event on one core. Needs Linux and two cores."""

import argparse
import asyncio
import gc
import os
import resource
import statistics
import time

import uvloop

from benchmarks.load.checkout import LOAD_CORE, Checkout, Meter
from tests.support.room import Phone, web


async def run(meter: Meter, options: argparse.Namespace) -> dict[str, float]:
    """One round, from the lobby to the results. Each racer loads the pages that a phone does."""
    urls, moves = [f"http://127.0.0.1:{meter.port}"], int(options.seconds / options.pause)
    async with web() as http:
        host = Phone(http, urls, None)
        key = await host.post("/events/new/", name="Load", rounds=1, suits=1, plays="off")
        racers = [
            Phone(http, urls, key, moves=moves, pause=options.pause, loads_pages=True)
            for _ in range(options.racers)
        ]
        spectators = [Phone(http, urls, key) for _ in range(options.spectators)]
        everyone = racers + spectators

        async def come(phone: Phone, number: int) -> None:
            await phone.join(f"Player number {number}")
            await phone.attend()

        attending = asyncio.gather(
            *(phone.attend() for phone in spectators),
            *map(come, racers, range(len(racers)), strict=True),
        )
        while not all(phone.event.get("playing") == len(racers) for phone in everyone):
            await asyncio.wait([attending], timeout=0.1)
        cpu = meter.cpu()
        await host.post(f"/events/{key}/start/")
        while not all(phone.answer_times for phone in racers):
            await asyncio.wait([attending], timeout=0.1)
        seating = meter.cpu() - cpu
        since, cpu = time.perf_counter(), meter.cpu()
        moved = sum(len(phone.answer_times) for phone in racers)
        await asyncio.sleep(window := options.seconds * 0.7)
        cpu = meter.cpu() - cpu
        moved = sum(len(phone.answer_times) for phone in racers) - moved
        await attending

    def most_a_second(phones: list[Phone]) -> float:
        sizes = (
            sum(size for at, size in phone.received if since <= at < since + window)
            for phone in phones
        )
        return float(max(sizes, default=0) / window / 1000)

    times = [seconds * 1000 for phone in racers for seconds in phone.answer_times]
    dealt = [phone.dealt_at for phone in racers]
    percentiles = statistics.quantiles(times, n=100)
    return {
        "answers": len(times),
        "answer, median (ms)": percentiles[49],
        "answer, p99 (ms)": percentiles[98],
        "busiest racer (KB/s)": most_a_second(racers),
        "busiest spectator (KB/s)": most_a_second(spectators),
        "server's core in use (%)": 100 * cpu / window,
        "server's CPU a move (ms)": 1000 * cpu / moved,
        "server's CPU to seat all (s)": seating,
        "first to last cards (ms)": 1000 * (max(dealt) - min(dealt)),
    }


def main() -> None:
    parser = argparse.ArgumentParser(description="One round of a full event, on loopback.")
    parser.add_argument("--racers", type=int, default=200)
    parser.add_argument("--spectators", type=int, default=300)
    parser.add_argument("--seconds", type=float, default=40, help="of play")
    parser.add_argument("--pause", type=float, default=1, help="seconds between a racer's moves")
    options = parser.parse_args()
    most_files = resource.getrlimit(resource.RLIMIT_NOFILE)[1]
    resource.setrlimit(resource.RLIMIT_NOFILE, (most_files, most_files))
    os.sched_setaffinity(0, {LOAD_CORE})
    gc.set_threshold(1_000_000)  # a pause in the load would be counted against the server
    with Checkout().server() as meter:
        figures = uvloop.run(asyncio.wait_for(run(meter, options), options.seconds + 300))
    for name, figure in figures.items():
        print(f"{name:<30}{figure:>10,.1f}")


if __name__ == "__main__":
    main()
