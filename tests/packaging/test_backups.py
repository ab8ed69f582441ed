"""`backup` and `restore`, run as an operator would, beside real servers and databases."""

import sqlite3
from contextlib import ExitStack, closing

import pytest

from tests.support.crowd import Crowd
from tests.support.server import Server, prepared
from tests.support.services import Postgres, free_port

pytestmark = pytest.mark.slow


def refusal(server, *args):
    result = server.run(*map(str, args))
    assert result.returncode == 1, result.stdout
    [line] = result.stderr.splitlines()
    return line


def back_up_during_play(server, file):
    """Gives the players, each with the last move that was answered before the backup began."""
    with Crowd(server, size=4, pause=0.1) as crowd:
        answered = [(mover, max(mover.answered)) for mover in crowd.movers]
        server.succeed("backup", file)
        crowd.wait_for_moves()
    assert not any(mover.rejections or mover.notices for mover in crowd.movers)
    assert file.stat().st_mode & 0o777 == 0o600
    return answered


def assert_play_goes_on(server, answered):
    """With the cookies that they had, so the sessions and the secret key came along too."""
    for mover, seq in answered:
        table = mover.visitor.table(mover.key, server.url)
        assert table.state["seq"] >= seq
        assert table.state["columns"] == mover.answered[table.state["seq"]]
        assert table.do("restart")["type"] == "state"


def test_data_moves_from_sqlite_to_postgresql_and_back_while_people_play(tmp_path):
    with ExitStack() as running:
        postgres = running.enter_context(Postgres())
        first = running.enter_context(Server(prepared(tmp_path / "first")))
        first.visitor().sign_up("Zoë")
        early = back_up_during_play(first, tmp_path / "sqlite.backup")

        second = Server(tmp_path / "second", DATABASE_URL=postgres.url)
        assert "Players: 5. Games: 4." in second.succeed("restore", tmp_path / "sqlite.backup")
        with second:
            assert_play_goes_on(second, early)
            elsewhere = Server(tmp_path / "elsewhere", DATABASE_URL=postgres.url)
            assert "Stop it" in refusal(
                elsewhere, "restore", tmp_path / "sqlite.backup", "--replace"
            )
            back_up_during_play(second, tmp_path / "postgresql.backup")
        assert "All 8 games match" in second.succeed("verify_games")

        third = Server(tmp_path / "third")
        third.succeed("restore", tmp_path / "postgresql.backup")
        assert "All 8 games match" in third.succeed("verify_games")
        with third:
            third.visitor().sign_in("ZOË").new_game(deal=617)
            for mover, _ in early:
                assert mover.visitor.table(mover.key, third.url).do("deal")["type"] == "state"

        assert "--replace" in refusal(second, "restore", tmp_path / "sqlite.backup")
        assert "Games: 4." in second.succeed("restore", tmp_path / "sqlite.backup", "--replace")


@pytest.fixture(scope="module")
def backup(tmp_path_factory):
    """A backup that holds one game."""
    folder = tmp_path_factory.mktemp("backed-up")
    with Server(prepared(folder)) as server:
        server.visitor().new_game(deal=617)
        server.succeed("backup", folder / "one.backup")
    return folder / "one.backup"


def test_a_restore_on_sqlite_waits_for_the_server_and_keeps_what_it_replaces(tmp_path, backup):
    server = Server(prepared(tmp_path / "data"))
    with server:
        answered = back_up_during_play(server, tmp_path / "four.backup")
        assert "Stop it first" in refusal(server, "restore", backup, "--replace")
        server.kill()  # which leaves a write-ahead log behind
        assert "already holds data" in refusal(server, "restore", backup)
        assert "Games: 1." in server.succeed("restore", backup, "--replace")
        [replaced] = server.folder.glob("replaced-*.backup")
        assert "Games: 4." in Server(tmp_path / "other").succeed("restore", replaced)
        server.succeed("restore", tmp_path / "four.backup", "--replace")
        assert "All 4 games match" in server.succeed("verify_games")
        server.start()
        assert_play_goes_on(server, answered)


def test_a_damaged_database_can_be_restored_over(tmp_path, backup):
    (tmp_path / "spiderweb.sqlite3").write_bytes(b"ruined" * 1000)
    assert "Games: 1." in Server(tmp_path).succeed("restore", backup, "--replace")
    [kept] = tmp_path.glob("replaced-*.damaged")
    assert kept.read_bytes() == b"ruined" * 1000


def test_a_file_that_cannot_be_restored_gets_one_line_and_changes_nothing(tmp_path, backup):
    server = Server(tmp_path / "data")
    server.succeed("restore", backup)
    whole = backup.read_bytes()
    files = {"empty": b"", "text": b"hello" * 99, "cut": whole[: len(whole) // 2], "later": whole}
    for name, content in files.items():
        (tmp_path / name).write_bytes(content)
    with closing(sqlite3.connect(tmp_path / "later")) as later, later:
        later.execute(
            "INSERT INTO django_migrations VALUES (NULL, 'play', '9999_new', '2099-01-01')"
        )
    before = {path.name: path.read_bytes() for path in server.folder.iterdir()}
    for name, cause in [
        ("missing", "No such file"),
        ("empty", "not a Spiderweb backup"),
        ("text", "not a backup"),
        ("cut", "damaged"),
        ("later", "Upgrade first"),
    ]:
        assert cause in refusal(server, "restore", tmp_path / name, "--replace")
    assert {path.name: path.read_bytes() for path in server.folder.iterdir()} == before


def test_a_backup_that_cannot_be_made_gets_one_line_and_overwrites_nothing(tmp_path, backup):
    server = Server(backup.parent)
    (notes := tmp_path / "notes").write_text("mine")
    assert "exists" in refusal(server, "backup", notes)
    assert "is a folder" in refusal(server, "backup", tmp_path)
    assert "No such file" in refusal(server, "backup", tmp_path / "missing" / "file")
    assert "database itself" in refusal(server, "backup", "spiderweb.sqlite3", "--replace")
    assert "nothing to back up" in refusal(Server(tmp_path), "backup", notes, "--replace")
    away = Server(tmp_path, DATABASE_URL=f"postgres://spider@127.0.0.1:{free_port()}/spiderweb")
    assert "Cannot use the database" in refusal(away, "backup", notes, "--replace")
    assert notes.read_text() == "mine"
