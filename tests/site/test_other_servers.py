"""The ASGI application under the servers that Django's own docs name, with no other setting."""

import re
import subprocess
import sys
from contextlib import suppress

import psutil
import pytest

from tests.cards import won_game
from tests.site.test_operating import copy_of_the_source, stylesheet_of
from tests.support.server import ROOT, Server, prepared
from tests.support.services import wait_until

APPLICATION = "spider_site.asgi:application"


class Other(Server):
    def __init__(self, folder, source, *args):
        super().__init__(prepared(folder), *args, PYTHONUNBUFFERED="1")
        self.source = source

    def start(self):
        with self._log.open("a") as log:
            self.process = subprocess.Popen(
                [sys.executable, *(arg.format(port=self.port) for arg in self.args)],
                cwd=self.source,
                env={key: value for key, value in self.env.items() if "DJANGO" not in key},
                stdout=log,
                stderr=log,
            )
        wait_until(self._is_up, 120)

    def stop(self):
        for child in psutil.Process(self.process.pid).children(recursive=True):  # the reloader's
            with suppress(psutil.NoSuchProcess):
                child.terminate()
        return super().stop()


def play_a_whole_game(server):
    ada = server.visitor()
    key = ada.new_game(deal=617)
    script = re.search(r'src="(/static/[^"]+)"', ada.get(f"/games/{key}/").text)[1]
    assert "javascript" in ada.get(script).headers["content-type"]
    table, watcher = ada.table(key), server.visitor().table(key)
    assert table.play(won_game()["moves"])["status"] == "won"
    watcher.until(lambda state: state.get("status") == "won")
    assert "Traceback" not in server.log()


@pytest.mark.slow
@pytest.mark.parametrize("name", ["daphne", "uvicorn"])
def test_a_whole_game_is_played_under(name, tmp_path):
    with Other(tmp_path, ROOT, "-m", name, "--port", "{port}", APPLICATION) as server:
        play_a_whole_game(server)
        assert "Another server is using" in server.run("serve", "--port", "0").stderr


@pytest.mark.slow
def test_runserver_plays_a_whole_game_and_reloads_a_changed_style(tmp_path):
    copy_of_the_source(tmp_path)
    with Other(tmp_path / "data", tmp_path, "manage.py", "runserver", "{port}") as server:
        play_a_whole_game(server)
        before, style = stylesheet_of(server), tmp_path / "frontend/static/css/site.css"
        style.write_text("p { color: red }")

        def edit_is_noticed():
            """The reloader may not have had its first look yet."""
            style.touch()
            return server.log().count("Starting ASGI") > 1

        wait_until(edit_is_noticed)
        wait_until(server._is_up)
        assert stylesheet_of(server) != before
        assert server.visitor().get(stylesheet_of(server)).text == "p { color: red }"
