"""Hints, par and "Can I still win?", through a real socket."""

from datetime import timedelta

import pytest
from django.utils import timezone
from filelock import FileLock

from games.engine.progress import is_tidy
from games.engine.state import fold
from games.play.models import Deal, Game
from games.play.outcome import outcome_of
from tests.cards import won_game
from tests.support.server import Server, prepared

DEAL, LINE = won_game()["deal"], won_game()["moves"]


def counts():
    return outcome_of(Game.objects.get()).counts


@pytest.fixture
def ada(site):
    return site.visitor()


def test_following_hints_wins_a_game_and_each_is_counted(ada):
    table = ada.table(ada.new_game(deal=617))
    while table.state["status"] == "playing":
        hint = table.do("hint")
        assert hint["reason"]
        table.play([hint["move"]])
    game = Game.objects.get()
    assert (game.status, game.hints) == ("won", game.moves)
    assert table.do("hint")["code"] == "finished"


def test_a_hint_makes_a_game_helped_unless_hints_are_off(ada):
    table = ada.table(ada.new_game())
    assert table.do("hint")["type"] == "hint"
    assert counts() == "helped"
    Game.objects.update(hints_allowed=False)
    assert table.do("hint")["code"] == "forbidden"


@pytest.mark.parametrize("suits", [1, 2, 4])
def test_a_fresh_deal_can_be_won_and_asking_how_makes_it_unranked(ada, suits):
    key = ada.new_game(suits)
    par = ada.get(f"/games/{key}/par/").json()["par"]
    assert par == Deal.objects.get().par >= 40
    table = ada.table(key)
    verdict = table.do("solve")
    assert (verdict["result"], counts()) == ("winnable", "helped")
    assert table.play(verdict["line"])["status"] == "won"


def test_a_lost_position_comes_with_the_way_back_to_a_win(ada):
    table = ada.table(ada.new_game(4, deal=4))
    table.play(["deal"] * 5)
    verdict = table.do("solve")
    assert verdict["result"] == "lost"
    assert table.play(["undo"] * verdict["back"] + verdict["line"])["status"] == "won"


@pytest.mark.parametrize("mode", ["daily", "race"])
def test_the_solver_is_refused_while_others_play_the_deal(ada, mode):
    key, now = ada.new_game(deal=617), timezone.now()
    Game.objects.update(mode=mode, starts_at=now, ranked=True)
    Deal.objects.update(shown_to="nobody", closes_at=now + timedelta(hours=1))
    assert ada.table(key).do("solve")["code"] == "forbidden"
    assert counts() == "ranked"


def test_a_spectator_cannot_ask(site, ada):
    watcher = site.visitor().table(ada.new_game(deal=617))
    assert {watcher.do(ask)["code"] for ask in ("hint", "solve", "finish")} == {"forbidden"}


def test_a_game_can_be_finished_once_only_tidying_is_left(ada):
    tidy = next(n for n in range(len(LINE)) if is_tidy(fold(DEAL, LINE[:n]).view))
    table = ada.table(ada.new_game(deal=617))
    assert not table.play(LINE[: tidy - 1])["can_finish"]
    assert table.do("finish")["code"] == "illegal"
    assert table.play([LINE[tidy - 1]])["can_finish"]
    assert table.play(table.do("finish")["moves"])["status"] == "won"
    assert not Game.objects.get().assisted


def test_a_game_is_finished_while_searches_fill_their_queue(site, ada):
    tidy = next(n for n in range(len(LINE)) if is_tidy(fold(DEAL, LINE[:n]).view))
    table = ada.table(ada.new_game(deal=617))
    table.play(LINE[:tidy])
    askers = [(each := site.visitor()).table(each.new_game(4, deal=9)) for _ in range(6)]
    for asker in askers:
        asker.play(["deal"] * 3)
    for asker in askers:
        asker.send(asker.request("solve"))
    assert table.do("finish")["type"] == "line"


@pytest.mark.slow
def test_a_move_is_answered_while_a_hint_waits_for_the_solver(tmp_path):
    with FileLock(tmp_path / "solver.lock") as compiling, Server(prepared(tmp_path)) as server:
        ada = server.visitor()
        table = ada.table(key := ada.new_game(deal=617))
        table.send(table.request("hint"))
        assert table.do("hint")["code"] == "busy"
        assert table.do("deal")["seq"] == 1
        compiling.release()
        assert table.receive()["type"] == "hint"
        count = f"print(Game.objects.get(key='{key}').hints)"
        assert server.shell(count).split() == ["1"]
