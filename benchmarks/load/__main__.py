"""`python -m benchmarks.load [measure ...]`: needs Linux, two cores, Node, PostgreSQL and Redis."""

import argparse
import gc
import os
import resource
import statistics
from pathlib import Path

import uvloop

from benchmarks.load.checkout import LOAD_CORE, Checkout
from benchmarks.load.measures import MEASURES, Figures


def main() -> None:
    parser = argparse.ArgumentParser(description="Load on loopback, beside boardgame.io.")
    parser.add_argument("measures", nargs="*", help=f"of {', '.join(MEASURES)} (default: all)")
    parser.add_argument("--runs", type=int, default=3, help="the soak always runs once")
    parser.add_argument("--beside", type=Path, help="another checkout, to take turns with this one")
    parser.add_argument("--scale", type=float, default=1, help="0.1 has a tenth of the players")
    options = parser.parse_args()
    if unknown := set(options.measures) - set(MEASURES):
        parser.error(f"there is no measure called {unknown.pop()}")
    checkouts = [Checkout(scale=options.scale)]
    if options.beside:
        if not (options.beside / ".venv").exists():
            parser.error(f"run `make .venv/installed` in {options.beside} first")
        checkouts.append(Checkout(options.beside.resolve(), options.scale))

    most_files = resource.getrlimit(resource.RLIMIT_NOFILE)[1]
    resource.setrlimit(resource.RLIMIT_NOFILE, (most_files, most_files))
    os.sched_setaffinity(0, {LOAD_CORE})  # PostgreSQL and Redis inherit this core
    gc.set_threshold(1_000_000)  # a pause in the load would be counted against the server
    for name in options.measures or MEASURES:
        measure = MEASURES[name]
        print(f"{name}: {measure.__doc__}", flush=True)
        turns = range(1 if name == "soak" else options.runs)
        runs = [[uvloop.run(measure(each)) for each in checkouts] for _ in turns]
        for checkout, own in zip(checkouts, zip(*runs, strict=True), strict=True):
            if options.beside:
                print(f" {checkout.folder}")
            _report(own)


def _report(runs: tuple[Figures, ...]) -> None:
    for figure in runs[0]:
        values = [run[figure] for run in runs]
        each = ", ".join(f"{value:,.2f}" for value in values)
        print(f"  {figure:<26}{statistics.median(values):>12,.2f}   ({each})", flush=True)


if __name__ == "__main__":
    main()
