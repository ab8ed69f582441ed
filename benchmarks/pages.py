"""Times every page of dailies, boards, profiles, saved games and accounts on a seeded database.

python -m benchmarks.pages [--players 100000] [--postgres [URL]] [--folder DIR] [--requests 31]

Times are those of whole HTTP requests to a real `serve`, one at a time. A folder, or a PostgreSQL
URL, that has been seeded before is used as it is.
"""

import argparse
import os
import tempfile
import time
from contextlib import ExitStack
from pathlib import Path
from statistics import median

lazy from django.db import connection
lazy from django.test import Client
lazy from django.test.utils import CaptureQueriesContext

from benchmarks import seed
from tests.support.server import Server
from tests.support.services import Postgres, wait_until
lazy from benchmarks.seeding import tour

TARGET_MS = 40


def time_pages(server: Server, requests: int) -> float:
    """Print a table, and return the slowest median."""
    columns: list[list[str]] = []
    slowest = 0.0
    print("| Page |", " | ".join(f"{who}: ms | Queries" for who in tour.VIEWERS), "|")
    print("|---|" + "--:|--:|" * len(tour.VIEWERS))
    for choose in tour.VIEWERS.values():
        player = choose()
        user = tour.made_administrator(player)
        visitor = server.visitor()
        visitor.sign_in(player.name)
        client = Client(SERVER_NAME="localhost")
        client.force_login(user)
        pages = tour.pages(player)
        times: dict[str, list[float]] = {name: [] for name in pages}
        for _ in range(requests):  # in rounds, so that a busy moment spoils no page's median
            for name, path in pages.items():
                began = time.perf_counter()
                visitor.get(path).raise_for_status()
                times[name].append(1000 * (time.perf_counter() - began))
        columns.append([])
        for name, path in pages.items():
            with CaptureQueriesContext(connection) as queries:
                client.get(path)
            columns[-1].append(f"{median(times[name]):.0f} | {len(queries)}")
            slowest = max(slowest, median(times[name]))
    for row in zip(pages, *columns, strict=True):
        print("|", " | ".join(row), "|")
    return slowest


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--players", type=int, default=100_000)
    parser.add_argument("--postgres", metavar="URL", nargs="?", default="", const=None)
    parser.add_argument("--folder", type=Path, help="keeps the SQLite database for another run")
    parser.add_argument("--requests", type=int, default=31)
    options = parser.parse_args()
    with ExitStack() as stack:
        folder = options.folder or Path(stack.enter_context(tempfile.TemporaryDirectory()))
        url = stack.enter_context(Postgres()).url if options.postgres is None else options.postgres
        seed.set_up(folder, url)
        seed.seed_if_empty(options.players)
        server = stack.enter_context(Server(folder, DATABASE_URL=url, SPIDER_LOG_LEVEL="INFO"))
        wait_until(lambda: "The solver is ready." in server.log(), 600)  # compiling takes a core
        slowest = time_pages(server, options.requests)
    print(f"\nSlowest median: {slowest:.0f} ms, against a target of {TARGET_MS}.")
    print(f"Load average: {os.getloadavg()[0]:.1f} on {os.cpu_count()} cores.")


if __name__ == "__main__":
    main()
