"""The stock of deals, forms that work once, and requests that come while the solver compiles."""

import re
import sqlite3
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing

import pytest
from filelock import FileLock

from games.live.turns import TURNS
from games.play import dealing, solving
from games.play.models import Game, SpareDeal
from tests.support.server import Server, prepared
from tests.support.services import wait_until

BROWSER = {"Accept": "text/html,*/*"}


def hidden_fields(page):
    return dict(re.findall(r'<input type="hidden" name="(\w+)" value="([^"]*)"', page))


@pytest.fixture
def compiling():
    solving.DEALING.ready.clear()
    yield
    solving.DEALING.ready.set()


def test_play_takes_a_deal_and_its_par_from_the_stock_even_while_the_solver_compiles(
    db, client, settings, compiling
):
    settings.DEAL_STOCK = 1
    assert [dealing.add_to_stock() for _ in range(4)] == [True, True, True, False]
    spare = SpareDeal.objects.get(suits=2)
    client.post("/games/new/", {"suits": 2}, headers=BROWSER)
    deal = Game.objects.get().deal
    assert (deal.text, deal.par) == (spare.text, spare.par)
    assert deal.par > 40
    assert sorted(SpareDeal.objects.values_list("suits", flat=True)) == [1, 4]


def test_with_no_stock_a_browser_gets_a_waiting_page_that_holds_its_form(db, client, compiling):
    page = client.post("/games/new/", {"suits": 2, "once": "a"}, headers=BROWSER)
    assert (page.status_code, Game.objects.count()) == (202, 0)
    assert "dealing" not in client.get("/solver/").json()["ready"]
    solving.DEALING.ready.set()
    assert "dealing" in client.get("/solver/").json()["ready"]
    again = client.post("/games/new/", hidden_fields(page.text), headers=BROWSER)
    assert again.url == Game.objects.get(suits=2).get_absolute_url()


@pytest.mark.slow
def test_a_program_waits_for_the_compiler_and_a_server_keeps_its_stock_full(tmp_path):
    def stock():
        with closing(sqlite3.connect(tmp_path / "spiderweb.sqlite3")) as database:
            return set(database.execute("SELECT suits, text FROM play_sparedeal WHERE par > 40"))

    compiling_elsewhere = FileLock(tmp_path / "solver.lock")
    with (
        compiling_elsewhere,
        Server(prepared(tmp_path), SPIDER_DEAL_STOCK="1") as server,
        ThreadPoolExecutor(2 * TURNS) as programs,
    ):
        early = [programs.submit(server.visitor().new_game) for _ in range(2 * TURNS)]
        assert server.visitor().table(server.visitor().new_game(deal=617)).state["seq"] == 0
        assert not any(game.done() for game in early)
        compiling_elsewhere.release()
        assert len({game.result() for game in early}) == 2 * TURNS
        full = wait_until(lambda: len(found := stock()) == 3 and found)
        server.visitor().new_game(suits=4)
        refilled = wait_until(lambda: len(found := stock()) == 3 and found)
        assert [suits for suits, _ in refilled - full] == [4]


def test_a_form_that_is_sent_four_times_at_once_makes_one_game(site):
    ada = site.visitor()
    fields = hidden_fields(ada.get("/games/new/").text) | {"suits": 4}
    with ThreadPoolExecutor(4) as clicks:
        answers = list(clicks.map(lambda _: ada.http.post("/games/new/", data=fields), range(4)))
    game = Game.objects.get()
    assert {answer.headers["location"] for answer in answers} == {game.get_absolute_url()}
    assert all("sessionid" in answer.cookies for answer in answers)
    assert ada.table(game.key).do("deal")["type"] == "state"


def test_another_button_another_page_or_a_program_makes_another_game(db, client):
    first, second = (hidden_fields(client.get("/games/new/").text) for _ in range(2))
    for fields, suits in [(first, 1), (first, 1), (first, 2), (second, 1), ({}, 1), ({}, 1)]:
        client.post("/games/new/", fields | {"suits": suits, "deal": 1})
    assert Game.objects.count() == 5


@pytest.mark.slow
def test_forty_players_who_open_games_at_once_all_see_par(site):
    players = [site.visitor() for _ in range(40)]
    pages = [(ada, f"/games/{ada.new_game(deal=n + 1)}/par/") for n, ada in enumerate(players)]
    with ThreadPoolExecutor(40) as tabs:
        pars = list(tabs.map(lambda page: page[0].get(page[1]).json()["par"], pages))
    assert all(par and par > 40 for par in pars)
