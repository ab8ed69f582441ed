"""The data of every release must open in this one. `make_dump.py` writes the dumps."""

import json
import sqlite3
from contextlib import ExitStack, closing

import pytest
from django.apps import apps

from tests.packaging.history import GUEST_SESSION
from tests.packaging.make_dump import DUMP
from tests.packaging.test_backups import host, succeeds
from tests.support.server import Server
from tests.support.services import Postgres

TABLES = {model._meta.db_table for model in apps.get_models(include_auto_created=True)}
NEVER_STORED = {"account_emailconfirmation"}  # allauth's, for a verification that we do not use

_PRINT_PAGES = """
import json
from games.accounts.models import Player
from games.play.models import Game
from games.races.models import Race
from games.dailies.models import Daily
own = Game.objects.filter(player__name="Ada")
over = own.exclude(status="playing")
print(json.dumps([
    *(f"/games/{game.key}/" for game in own),
    *(f"/games/{game.key}/{page}/" for game in over for page in ("replay", "frames", "export")),
    *(f"/races/{race.key}/" for race in Race.objects.exclude(starts_at=None)),
    *(f"/players/{player.key}/" for player in Player.objects.filter(deleted=False, banned=False)),
    *(f"/daily/{daily.suits}/{daily.day}/" for daily in Daily.objects.all()),
]))
"""
_OTHER_PAGES = [
    "/", "/games/", "/watch/", "/leaderboards/", "/settings/", "/accounts/",
    "/admin/accounts/player/", "/admin/leaderboards/result/",
]  # fmt: skip


def load(dump, path=":memory:"):
    database = sqlite3.connect(path)
    database.executescript(dump.read_text(encoding="utf-8"))
    return closing(database)


def test_the_newest_dump_has_a_row_of_every_model():
    with load(DUMP) as dump:
        empty = {name for name in TABLES if not dump.execute(f"SELECT * FROM {name}").fetchone()}
    assert empty == NEVER_STORED


@pytest.mark.parametrize("database", ["sqlite", "postgresql"])
@pytest.mark.parametrize("dump", sorted(DUMP.parent.glob("release-*.sql")), ids=lambda p: p.stem)
def test_a_releases_backup_restores_verifies_and_opens(tmp_path, dump, database):
    with load(dump, tmp_path / "backup") as backup:
        [(games,)] = backup.execute("SELECT count(*) FROM play_game")
        [(guests_game,)] = backup.execute("SELECT key FROM play_game ORDER BY id LIMIT 1")
    with ExitStack() as running:
        url = running.enter_context(Postgres()).url if database == "postgresql" else ""
        server = Server(tmp_path, DATABASE_URL=url)
        succeeds(server, "restore", "backup")
        assert f"All {games} games match" in succeeds(server, "verify_games")
        pages = json.loads(succeeds(server, "shell", "--no-imports", "-c", _PRINT_PAGES))
        running.enter_context(server)

        ada = server.visitor().sign_in("ada")
        statuses = {page: ada.get(page).status_code for page in [*pages, *_OTHER_PAGES]}
        assert statuses == dict.fromkeys(statuses, 200)
        assert ada.post("/accounts/download/").json()["account"]["email"] == "ada@example.org"
        ada.new_game(deal=617)

        guest = server.visitor()
        guest.http.cookies["sessionid"] = GUEST_SESSION
        assert guest.table(guests_game).do("undo")["seq"] == 2
    assert "Traceback" not in server.log()


def test_postgresql_gives_back_every_value_even_when_it_is_a_migration_behind(tmp_path):
    with load(DUMP, tmp_path / "backup"):
        direct, returned = host(tmp_path / "direct"), host(tmp_path / "returned")
    succeeds(direct, "restore", tmp_path / "backup")
    with Postgres() as postgres:
        moved = host(tmp_path / "moved", DATABASE_URL=postgres.url)
        succeeds(moved, "restore", tmp_path / "backup")
        succeeds(moved, "migrate", "admin", "0002")  # which changes no row
        succeeds(moved, "backup", tmp_path / "older")
    succeeds(returned, "restore", tmp_path / "older")
    succeeds(returned, "migrate", "--check")
    assert rows_of(returned) == rows_of(direct)


def rows_of(server):
    def plain(value):  # PostgreSQL reorders the keys of JSON
        return sorted(json.loads(value).items()) if str(value).startswith('{"') else value

    with closing(sqlite3.connect(server.folder / "spiderweb.sqlite3")) as database:
        return {
            table: sorted(
                str([*map(plain, row)]) for row in database.execute(f"SELECT * FROM {table}")
            )
            for table in TABLES
        }
