"""The data of every release must open in this one. `make_dump.py` writes the dumps."""

import json
import re
import sqlite3
from contextlib import ExitStack, closing

import pytest
from django.apps import apps

from tests.packaging.history import GUEST_SESSION
from tests.packaging.make_dump import DUMP
from tests.support.server import Server
from tests.support.services import Postgres, wait_until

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
_PACK = "from games.play.stored.packing import pack_some; assert pack_some()"
_PRINT_STORED = """
from games.play.stored import log
from games.play.models import Deal
ids = %s
if not log.rows_of(ids):
    print(list(Deal.objects.order_by("pk").values_list("pk", "text")))
    print([(pk, log.CODES[action], *times) for pk in ids for action, *times in log.read(pk)])
"""
_COPY_TO_POSTGRESQL = """
from pathlib import Path
from django.db import connections
from django.db.migrations.executor import MigrationExecutor
from spider_site.backups import files, rows
live = connections["default"]
with files.opened(Path("release")) as release:
    applied = MigrationExecutor(release).loader.applied_migrations
    executor = MigrationExecutor(live)
    plan = executor.migration_plan(executor.loader.graph.leaf_nodes())
    plan = [step for step in plan if (step[0].app_label, step[0].name) in applied]
    rows.into_postgresql(executor.migrate(None, plan).apps, release, live)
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


@pytest.mark.slow
@pytest.mark.parametrize("database", ["sqlite", "postgresql"])
@pytest.mark.parametrize("dump", sorted(DUMP.parent.glob("release-*.sql")), ids=lambda p: p.stem)
def test_a_releases_backup_restores_verifies_and_opens(tmp_path, dump, database):
    with load(dump, tmp_path / "backup") as backup:
        [(games,)] = backup.execute("SELECT count(*) FROM play_game")
        [(guests_game,)] = backup.execute("SELECT key FROM play_game ORDER BY id LIMIT 1")
    with ExitStack() as running:
        url = running.enter_context(Postgres()).url if database == "postgresql" else ""
        server = Server(tmp_path, DATABASE_URL=url)
        server.succeed("restore", "backup")
        assert f"All {games} games match" in server.succeed("verify_games")
        pages = json.loads(server.shell(_PRINT_PAGES))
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


@pytest.mark.slow
@pytest.mark.parametrize("database", ["sqlite", "postgresql"])
def test_a_site_of_the_first_release_is_upgraded_in_place_and_its_logs_get_packed(
    tmp_path, database
):
    name = "spiderweb.sqlite3" if database == "sqlite" else "release"
    with load(DUMP.with_name("release-1.0.sql"), tmp_path / name) as old, old:
        [(key,)] = old.execute("SELECT secret_key FROM spiderweb_backup")
        old.execute("DROP TABLE spiderweb_backup")
        deals = old.execute("SELECT id, text FROM play_deal ORDER BY id").fetchall()
        over = "SELECT id FROM play_game WHERE status <> 'playing'"
        logs = old.execute(
            "SELECT game_id, code, at_ms, clock_ms FROM play_action "
            f"WHERE game_id IN ({over}) ORDER BY game_id, seq"
        ).fetchall()
    (tmp_path / "secret_key").write_text(key)
    with ExitStack() as running:
        url = running.enter_context(Postgres()).url if database == "postgresql" else ""
        server = Server(tmp_path, DATABASE_URL=url)
        if url:
            server.shell(_COPY_TO_POSTGRESQL)
        running.enter_context(server)
        assert re.search(r"Upgrading the database, 2 of \d+: ", server.log())
        assert server.visitor().sign_in("ada").get("/games/").is_success
        script = _PRINT_STORED % sorted({row[0] for row in logs})
        stored = wait_until(lambda: server.shell(script))
        assert stored == f"{deals}\n{logs}\n"
        assert "games match" in server.succeed("verify_games")
    assert "Traceback" not in server.log()


@pytest.mark.slow
def test_postgresql_gives_back_every_value_even_when_it_is_a_migration_behind(tmp_path):
    with load(DUMP, tmp_path / "backup"):
        direct, returned = Server(tmp_path / "direct"), Server(tmp_path / "returned")
    direct.succeed("restore", tmp_path / "backup")
    direct.shell(_PACK)
    direct.succeed("backup", tmp_path / "packed")
    with Postgres() as postgres:
        moved = Server(tmp_path / "moved", DATABASE_URL=postgres.url)
        moved.succeed("restore", tmp_path / "packed")
        moved.succeed("migrate", "admin", "0002")  # which changes no row
        moved.succeed("backup", tmp_path / "older")
    returned.succeed("restore", tmp_path / "older")
    returned.succeed("migrate", "--check")
    assert rows_of(returned) == rows_of(direct)


def rows_of(server):
    def plain(value):  # PostgreSQL reorders the keys of JSON
        is_json = str(value).startswith('{"')
        return json.dumps(json.loads(value), sort_keys=True) if is_json else value

    with closing(sqlite3.connect(server.folder / "spiderweb.sqlite3")) as database:
        return {
            table: sorted(
                str([*map(plain, row)]) for row in database.execute(f"SELECT * FROM {table}")
            )
            for table in TABLES
        }
