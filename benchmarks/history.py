"""One player's long history: its size on disk, and the time to verify, download and delete it.

python -m benchmarks.history [--games 20000] [--postgres]
"""

import argparse
import tempfile
import time
from collections.abc import Iterator
from contextlib import ExitStack, closing, contextmanager
from pathlib import Path

import psutil
lazy from django.db import connection

from benchmarks import seed
from benchmarks.bystander import Bystander
from tests.support.server import Server
from tests.support.services import Postgres, wait_until
lazy from benchmarks.seeding import logs
lazy from games.accounts.models import Player


def bytes_on_disk() -> int:
    """Tables, indexes and the free space among them."""
    with connection.cursor() as cursor:
        if connection.vendor == "sqlite":
            cursor.execute("SELECT page_count * page_size FROM pragma_page_count, pragma_page_size")
        else:
            cursor.execute("VACUUM")  # which PostgreSQL does by itself in time
            cursor.execute("REINDEX TABLE play_action")  # its pages would be used again
            cursor.execute("SELECT pg_database_size(current_database())")
        return int(cursor.fetchone()[0])


@contextmanager
def timed(label: str, server: Server, bystander: Bystander) -> Iterator[None]:
    process = psutil.Process(server.process.pid)
    with bystander.playing() as waits:
        began, cpu = time.perf_counter(), sum(process.cpu_times()[:2])
        yield
        wall, cpu = time.perf_counter() - began, sum(process.cpu_times()[:2]) - cpu
    print(f"{label}: {wall:.1f} s, {cpu:.1f} CPU-s. Slowest move beside it: {waits[-1]:.0f} ms.")


def measure(folder: Path, url: str, games: int) -> None:
    with Server(folder, DATABASE_URL=url) as server, closing(Bystander(server.url)) as bystander:
        wait_until(lambda: "The solver is ready." in server.log(), 600)
        ada = server.visitor().sign_up("Ada")
        empty = bytes_on_disk()
        logs.add_history(Player.objects.get(), games)
        size = (bytes_on_disk() - empty) / games
        print(f"A finished game of {len(logs.usual_win())} actions: {size:,.0f} bytes on disk.")
        began = time.perf_counter()
        server.run("verify_games").check_returncode()
        print(f"verify_games: {time.perf_counter() - began:.1f} s.")
        with timed(f"Download of {games:,} games", server, bystander):
            download = ada.post("/accounts/download/")
        assert len(download.json()["games"]) == games
        with timed("Deletion", server, bystander):
            assert ada.post("/accounts/delete/", password=seed.PASSWORD).is_redirect


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--games", type=int, default=20_000)
    parser.add_argument("--postgres", action="store_true")
    options = parser.parse_args()
    with ExitStack() as stack:
        folder = Path(stack.enter_context(tempfile.TemporaryDirectory()))
        url = stack.enter_context(Postgres()).url if options.postgres else ""
        seed.set_up(folder, url)
        measure(folder, url, options.games)


if __name__ == "__main__":
    main()
