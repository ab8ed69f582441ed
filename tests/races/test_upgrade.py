import sqlite3
from contextlib import closing

import pytest

from tests.packaging.test_stored_data import DUMP, load
from tests.support.server import Server

RACES = "SELECT id, key, kind, minutes, hints_allowed, ended_at, void, {} FROM races_race"
RACERS = "SELECT id, race_id, game_id, recording, place, rating_before, rating_after FROM {}"
RATINGS = "SELECT player_id, suits, mu, sigma, races FROM {}"
PLACES = """
    SELECT game_id, place, (SELECT count(*) FROM races_entry WHERE race_id = own.race_id)
    FROM races_entry own WHERE place AND game_id
"""


@pytest.mark.slow
def test_the_first_releases_races_and_ratings_are_all_kept(tmp_path):
    def rows(database, *queries):
        return [sorted(database.execute(query)) for query in queries]

    with load(DUMP.with_name("release-1.0.sql"), tmp_path / "backup") as old:
        races = RACES.format("iif(sealed, 'sealed', 'open')")
        before = rows(
            old, races, RACERS.format("races_entry"), RATINGS.format("races_rating"), PLACES
        )
    server = Server(tmp_path / "server")
    server.succeed("restore", tmp_path / "backup")
    with closing(sqlite3.connect(server.folder / "spiderweb.sqlite3")) as new:
        kept = (
            RACES.format("tables"),
            RACERS.format("races_racer"),
            RATINGS.format("ratings_rating"),
        )
        assert all(before)
        assert rows(new, *kept, "SELECT id, place, out_of FROM play_game WHERE place") == before
        assert set(new.execute("SELECT format, rivals FROM ratings_rating")) == {("full", 1)}
        due = "SELECT round((julianday(due_at) - julianday(starts_at)) * 1440) - minutes"
        assert set(new.execute(f"{due} FROM races_race WHERE starts_at")) == {(0,)}
