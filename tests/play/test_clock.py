"""The clock is the game's: the same in every tab, for spectators, and after a reload."""

from datetime import timedelta

import pytest
from django.db.models import F
from django.utils import timezone

from games.play import timed
from games.play.clock import RUNNING, STOPPED, now_ms
from games.play.models import Action, Game
from games.play.stored.verification import faults
from tests.cards import won_game
from tests.support import factories
from tests.support.services import wait_until

LINE = won_game()["moves"]
HOUR_MS = 3_600_000


@pytest.fixture
def ada(site):
    return site.visitor()


@pytest.fixture
def key(ada):
    return ada.new_game(deal=617)


def clock(tab, do=None):
    """The clock as the server has it for this tab, from an answer."""
    return tab.ask({"do": do}) if do else tab.ask({"do": "nonsense"})["state"]


def think(tab, milliseconds=300):
    until = clock(tab)["clock_ms"] + milliseconds
    return wait_until(lambda: (now := clock(tab)["clock_ms"]) >= until and now, 20)


def open_tab(visitor, key, words):
    tab = visitor.socket(f"/ws/games/{key}/?{words}")
    tab.receive()
    return tab


def stored_state():
    return Game.objects.get().clock_state


def test_a_game_played_in_two_tabs_by_turns_takes_as_long_as_it_took(ada, key):
    tabs = [ada.table(key), ada.table(key)]
    for seq, move in enumerate(LINE):
        tab = tabs[seq % 2]
        tab.state["seq"] = seq
        assert tab.do(move)["seq"] == seq + 1
    game = Game.objects.get()
    assert (game.status, game.clock_ms, faults(game)) == ("won", game.wall_ms, [])
    assert game.clock_ms > 0


def test_a_hidden_tab_neither_stops_the_clock_nor_sets_it_back(ada, key):
    hidden = ada.table(key)
    hidden.do("deal")
    assert not clock(hidden, "away")["ticking"]
    visible = ada.table(key)
    thought = think(visible)
    visible.close()
    wait_until(lambda: Game.objects.get().clock_ms >= thought)
    hidden.close()
    again = open_tab(ada, key, "away").state
    assert not again["ticking"]
    assert again["clock_ms"] >= thought


def test_the_clock_runs_on_while_any_tab_is_open(ada, key):
    first = ada.table(key)
    first.do("deal")
    second = ada.table(key)
    stopped = clock(first, "away")
    first.until(lambda state: state["ticking"], 20)
    assert think(second) > stopped["clock_ms"]
    wait_until(lambda: stored_state() == RUNNING)


def test_a_pause_holds_in_every_tab_until_a_resume_or_an_action(ada, key):
    first, second = ada.table(key), ada.table(key)
    first.do("deal")
    think(first, 50)
    paused = clock(first, "pause")
    heard = second.until(lambda state: state["paused"], 20)
    wait_until(lambda: Game.objects.get().clock_ms == paused["clock_ms"])
    for state in (paused, heard, ada.table(key).state, clock(first, "back")):
        assert (state["clock_ms"], state["ticking"]) == (paused["clock_ms"], False)
    assert clock(second, "resume")["ticking"]
    first.until(lambda state: state["ticking"], 20)
    clock(first, "pause")
    assert first.do("undo")["ticking"]
    assert not ada.table(key).state["paused"]


def test_watching_your_own_game_does_not_seat_you(ada, key):
    table = ada.table(key)
    table.do("deal")
    table.close()
    wait_until(lambda: stored_state() == STOPPED)
    television = open_tab(ada, key, "audience&watch")
    assert not television.state["ticking"]
    assert television.do("deal")["code"] == "forbidden"


def test_a_spectator_sees_the_clock_of_a_player_who_is_thinking(site, ada, key):
    table = ada.table(key)
    table.do("deal")
    thought = think(table)
    watcher = site.visitor().table(key)
    assert watcher.state["ticking"]
    assert watcher.state["clock_ms"] >= thought
    table.close()
    assert watcher.until(lambda state: not state["ticking"], 20)["clock_ms"] >= thought


@pytest.mark.slow
def test_the_clock_stops_for_a_page_that_falls_silent_and_runs_for_a_quiet_program(ada):
    page = open_tab(ada, ada.new_game(deal=617), "seat")
    program = ada.table(ada.new_game(deal=617))
    for each in (page, program):
        each.do("deal")
    wait_until(Game.objects.filter(clock_state=STOPPED).exists, 30)
    silent, quiet = Game.objects.order_by("pk")
    assert (silent.clock_state, quiet.clock_state) == (STOPPED, RUNNING)
    assert silent.clock_ms >= 6000
    assert quiet.attended_ms > quiet.clock_at_ms
    assert clock(page)["ticking"]


def test_a_clock_whose_worker_died_counts_until_the_player_was_last_seen(db):
    moved = now_ms() - HOUR_MS
    game = factories.play(factories.game(), ["deal"], start_ms=moved)
    game.attended_ms = moved + 20_000
    assert timed.load(game).clock.read(now_ms()) == 20_000 + timed.LAPSE_MS


def test_play_goes_on_when_the_machines_time_is_set_back(ada, key):
    """What was stored before such a step lies an hour in the future after it."""
    Game.objects.update(mode="daily", starts_at=timezone.now() - timedelta(minutes=1))
    table = ada.table(key)
    before = table.play(LINE[:5])["clock_ms"]
    table.close()
    Game.objects.update(starts_at=F("starts_at") + timedelta(hours=1))
    Action.objects.update(at_ms=F("at_ms") + HOUR_MS)
    table = ada.socket(f"/ws/games/{key}/")
    assert table.receive(20)["clock_ms"] >= 60_000
    table.play(LINE[5:])
    game = Game.objects.get()
    assert (game.status, game.clock_ms, faults(game)) == ("won", game.wall_ms, [])
    assert before < game.wall_ms < HOUR_MS
