"""Times `backup` and `restore` on a large made-up database.

python -m benchmarks.backups [--players 100000] [--postgres URL]

There are ten games for each player. Their logs have the right size, but cannot be replayed.
"""

import argparse
import os
import sqlite3
import subprocess
import sys
import tempfile
import time
from contextlib import closing
from pathlib import Path

_MANAGE = Path(__file__).resolve().parent.parent / "manage.py"
_LOG_BYTES = 483
"""What a usual game of 119 actions packs into."""
_ADD_LOGS = """
    INSERT INTO play_packedlog (game_id, data)
    SELECT id, randomblob(?) FROM play_game WHERE status <> 'playing'
"""


def seed(folder: Path, players: int) -> None:
    command = [sys.executable, "-m", "benchmarks.seed", str(folder), f"--players={players}"]
    subprocess.run(command, check=True)
    with closing(sqlite3.connect(folder / "spiderweb.sqlite3")) as database, database:
        database.execute("PRAGMA journal_mode=OFF")
        database.execute(_ADD_LOGS, [_LOG_BYTES])


def measure(label: str, folder: Path, database_url: str, *command: str) -> None:
    env = os.environ | {"SPIDER_DATA_DIR": str(folder), "DATABASE_URL": database_url}
    began = time.monotonic()
    process = subprocess.Popen([sys.executable, _MANAGE, *command], env=env)
    _, status, usage = os.wait4(process.pid, 0)
    if status:
        sys.exit(f"{label} failed.")
    wall, cpu = time.monotonic() - began, usage.ru_utime + usage.ru_stime
    print(f"{label}: {wall:.0f} s, {cpu:.0f} s of CPU, {usage.ru_maxrss / 1024:.0f} MB", flush=True)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--players", type=int, default=100_000)
    parser.add_argument("--postgres", metavar="URL", help="an empty database")
    options = parser.parse_args()
    with tempfile.TemporaryDirectory() as name:
        folder, file = Path(name), f"{name}/backup"
        seed(folder / "seeded", options.players)
        measure("Back up SQLite", folder / "seeded", "", "backup", file)
        measure("Restore to SQLite", folder / "restored", "", "restore", file)
        if url := options.postgres:
            measure("Restore to PostgreSQL", folder / "moved", url, "restore", file)
            measure("Back up PostgreSQL", folder / "moved", url, "backup", file, "--replace")


if __name__ == "__main__":
    main()
