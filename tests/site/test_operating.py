"""What an operator does to a site, and what happens to its machine, beside people who play."""

import os
import re
import shutil
import socket
import subprocess
import sys

import httpx
import psutil
import pytest

from spider_site import assets
from tests.support.server import ROOT, Server, prepared
from tests.support.services import Postgres, Redis, program, wait_until
from tests.support.visitor import PASSWORD


def copy_of_the_source(folder):
    """With the solver's cache, which is valid for as long as the files keep their dates."""
    for package in ("frontend", "games", "leaderboards", "spider_site"):
        shutil.copytree(ROOT / package, folder / package)
    shutil.copy(ROOT / "manage.py", folder)
    return (sys.executable, str(folder / "manage.py"))


def stylesheet_of(server):
    return re.search(r'href="(/static/\w+/css/site.css)"', server.visitor().get("/").text)[1]


def test_on_a_full_disk_the_health_check_fails_and_pages_say_why(tmp_path):
    """With a file size limit of one byte, the kernel refuses every write to the database."""
    with Server(prepared(tmp_path)) as server:
        ada = server.visitor().sign_up("Ada")
        process = psutil.Process(server.process.pid)
        usual = process.rlimit(psutil.RLIMIT_FSIZE)
        process.rlimit(psutil.RLIMIT_FSIZE, (1, usual[1]))
        try:
            wait_until(lambda: ada.get("/healthz").status_code == 503, 10)
            for refused in (
                ada.post("/games/new/", suits=1, deal=617),
                server.visitor().post("/accounts/login/", login="Ada", password=PASSWORD),
            ):
                assert (refused.status_code, "disk is full" in refused.text) == (503, True)
            assert ada.get("/games/").is_success
        finally:
            process.rlimit(psutil.RLIMIT_FSIZE, usual)
        wait_until(lambda: ada.get("/healthz").is_success)
        ada.new_game(deal=617)


@pytest.mark.slow
def test_guests_keep_their_games_when_the_secret_key_is_set_to_one_with_a_dollar(tmp_path):
    with Server(prepared(tmp_path)) as server:
        guest, member = server.visitor(), server.visitor().sign_up("Ada")
        key = guest.new_game(deal=617)
        server.stop()
        server.env["SPIDER_SECRET_KEY"] = "$abc" + "k" * 50
        server.start()
        assert guest.table(key).do("deal")["type"] == "state"
        assert guest.get("/accounts/").is_success
        assert member.get("/accounts/").is_redirect  # so the key did change


@pytest.mark.slow
def test_two_versions_serve_their_static_files_from_one_data_directory(tmp_path):
    with Postgres() as postgres, Redis() as redis:
        env = {"DATABASE_URL": postgres.url, "REDIS_URL": redis.url}
        old, new = Server(tmp_path / "data", **env), Server(tmp_path / "data", **env)
        new.command = copy_of_the_source(tmp_path)
        (tmp_path / "frontend" / "static" / "new.txt").write_text("new")
        with old, new:
            styles = [stylesheet_of(old), stylesheet_of(new)]
            assert styles[0] != styles[1]
            for server, style in [(old, styles[0]), (new, styles[0]), (new, styles[1])]:
                assert server.visitor().get(style).is_success


def test_static_files_that_no_server_has_used_for_a_week_are_deleted(tmp_path, settings):
    settings.STATIC_ROOT = tmp_path / "own"
    for version in ("own", "recent", "old"):
        (tmp_path / version).mkdir()
        (tmp_path / f"{version}.complete").touch()
    for version in ("own", "old"):
        os.utime(tmp_path / f"{version}.complete", (0, 0))
    assets.clear_unused()
    assert {path.stem for path in tmp_path.iterdir()} == {"own", "recent"}


def test_a_user_with_no_home_can_load_the_solver_from_a_read_only_install(tmp_path):
    server, source = Server(tmp_path, HOME=str(tmp_path / "source" / "none")), tmp_path / "source"
    server.command = copy_of_the_source(source)
    if os.geteuid() == 0:  # who may otherwise write anywhere
        setpriv = program("setpriv", "util-linux")
        server.command = (setpriv, "--bounding-set=-dac_override", *server.command)
    for name in ("NUMBA_CACHE_DIR", "XDG_CACHE_HOME"):
        server.env.pop(name, None)
    subprocess.run(["chmod", "-R", "a-w", source], check=True)
    server.shell("import games.solver")
    assert any((tmp_path / "solver").iterdir())


def test_commits_get_past_the_drives_cache_on_macos(tmp_path):
    ask = "from django.db import connection as c; print(*c.cursor().execute('PRAGMA fullfsync'))"
    assert Server(tmp_path).shell(ask) == "(1,)\n"


def test_a_server_answers_to_the_name_that_it_was_told_to_listen_on(tmp_path):
    name = "127.1"  # not the address that it stands for, and needs no resolver
    with Server(prepared(tmp_path), "--host", name) as server:
        assert f"Play at http://{name}:{server.port}/" in server.log()
        for host in (name, socket.gethostname()):
            assert httpx.get(server.url, headers={"Host": host}, trust_env=False).is_success
