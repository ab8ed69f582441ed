"""Fills an empty database with made-up players and games, for timing pages and for looking at them.

python -m benchmarks.seed FOLDER [--players 100000] [--postgres URL]

There are ten games for each player, and half of the players have attempted today's 1-suit daily.
Games get a summary but no log, which no list reads. Every account's password is PASSWORD.
"""

import argparse
import os
from pathlib import Path

import django

lazy from benchmarks.seeding import world
lazy from games.accounts.models import Player
lazy from spider_site.database import migrate

PASSWORD = "a long silk thread"


def set_up(folder: Path, database_url: str) -> None:
    """Point Django at these, and never at the operator's own data."""
    os.environ.update(
        DJANGO_SETTINGS_MODULE="spider_site.settings",
        SPIDER_DATA_DIR=str(folder),
        SPIDER_RATE_LIMITS="off",
        DATABASE_URL=database_url,
        REDIS_URL="",
    )
    django.setup()


def seed_if_empty(players: int) -> bool:
    migrate()
    if empty := not Player.objects.exists():
        world.create(players, PASSWORD)
    return empty


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path, help="the data directory")
    parser.add_argument("--players", type=int, default=100_000)
    parser.add_argument("--postgres", metavar="URL", default="")
    options = parser.parse_args()
    set_up(options.folder, options.postgres)
    if not seed_if_empty(options.players):
        parser.error("That database has players already.")


if __name__ == "__main__":
    main()
