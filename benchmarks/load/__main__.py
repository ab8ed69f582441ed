"""`python -m benchmarks.load [measure ...]`: needs Linux, two cores, Node, PostgreSQL and Redis."""

import argparse
import gc
import os
import resource
import statistics

import uvloop

from benchmarks.load.measures import LOAD_CORE, MEASURES


def main() -> None:
    parser = argparse.ArgumentParser(description="Load on loopback, beside boardgame.io.")
    parser.add_argument("measures", nargs="*", help=f"of {', '.join(MEASURES)} (default: all)")
    parser.add_argument("--runs", type=int, default=3, help="the soak always runs once")
    options = parser.parse_args()
    if unknown := set(options.measures) - set(MEASURES):
        parser.error(f"there is no measure called {unknown.pop()}")

    most_files = resource.getrlimit(resource.RLIMIT_NOFILE)[1]
    resource.setrlimit(resource.RLIMIT_NOFILE, (most_files, most_files))
    os.sched_setaffinity(0, {LOAD_CORE})  # PostgreSQL and Redis inherit this core
    gc.set_threshold(1_000_000)  # a pause in the load would be counted against the server
    for name in options.measures or MEASURES:
        measure = MEASURES[name]
        print(f"{name}: {measure.__doc__}", flush=True)
        runs = [uvloop.run(measure()) for _ in range(1 if name == "soak" else options.runs)]
        for figure in runs[0]:
            values = [run[figure] for run in runs]
            each = ", ".join(f"{value:,.2f}" for value in values)
            print(f"  {figure:<26}{statistics.median(values):>12,.2f}   ({each})", flush=True)


if __name__ == "__main__":
    main()
