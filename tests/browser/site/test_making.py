"""The buttons that make a game or a race: pressed twice, pressed again, and pressed too early."""

import re

import pytest
from filelock import FileLock
from playwright.sync_api import expect

from games.play.models import Game
from games.races.models import Race
from tests.support.server import Server

TABLE = re.compile(r"/games/\w{12}/$")


def test_a_form_that_is_sent_again_makes_no_second_race(page):
    page.goto("/races/new/")
    with page.expect_request("**/races/bot/") as first:
        page.get_by_role("button", name="Race a bot").click()
    page.wait_for_url(re.compile(r"/(races|games)/\w{12}/$"))
    again = page.request.fetch(first.value, max_redirects=0)
    assert again.headers["location"] == Race.objects.get().get_absolute_url()


def test_going_back_and_pressing_again_makes_a_new_game(page):
    page.goto("/games/new/?deal=617")
    for count in (1, 2):
        page.get_by_role("button", name="Deal", exact=True).dblclick()
        page.wait_for_url(TABLE)
        assert Game.objects.count() == count
        page.go_back()


@pytest.mark.slow
def test_play_waits_on_a_page_while_the_solver_compiles_and_then_goes_on(page, tmp_path):
    compiling_elsewhere = FileLock(tmp_path / "solver.lock")
    with compiling_elsewhere, Server(tmp_path) as server:
        page.goto(f"{server.url}/games/new/?suits=2")
        page.get_by_role("button", name="Deal", exact=True).click()
        expect(page.get_by_role("progressbar", name="Getting ready")).to_be_visible()
        compiling_elsewhere.release()
        page.wait_for_url(TABLE)
        expect(page.locator("#par")).to_have_text(re.compile(r"\d+"))
