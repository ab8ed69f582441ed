import random
from itertools import pairwise
from statistics import median

import pytest

from games.accounts.models import Player
from games.engine import deals
from games.engine.progress import progress
from games.engine.state import fold
from games.play.models import Game
from games.races.lobby import seats
from games.races.lobby.rematch import ask_rematch
from games.races.models import Race
from games.races.results import settling
from games.races.rivals import bots, recordings
from games.races.terms import Terms
from games.races.timeline import recorded_steps
from games.ratings.models import Rating
from tests.races.racing import places
from tests.support.factories import member

DEAL = deals.numbered(617, 1)
HOUR_MS = 3_600_000


@pytest.fixture(autouse=True)
def _same_luck():
    random.seed(1)


def test_higher_levels_are_quicker_and_get_further():
    def progress_of(level):
        games = (deals.numbered(number, 2) for number in range(1, 9))
        ends = (fold(deal, [turn.action for turn in bots.play(deal, level)]) for deal in games)
        return sum(progress(end.view) for end in ends)

    assert progress_of("novice") < progress_of("fast")
    runs = [bots.run(DEAL, level, 24 * HOUR_MS) for level in bots.LEVELS]
    assert [round(run[-1].ms / len(run), -2) for run in runs] == [8000, 6000, 3500, 2000, 1500]


def test_a_bot_stops_to_look_at_a_new_row_and_carries_plans_out_briskly():
    steps = bots.run(DEAL, "fast", HOUR_MS)
    waits = [(before.action, step.ms - before.ms) for before, step in pairwise(steps)]
    after_deals = median(wait for action, wait in waits if action == "deal")
    assert after_deals > 2 * median(wait for _, wait in waits)


def test_a_run_ends_with_its_first_step_past_the_limit():
    *_, last_in_time, late = bots.run(DEAL, "steady", 60_000)
    assert last_in_time.ms < 60_000 <= late.ms


def test_a_bot_plays_alike_whatever_the_stock_holds_until_it_deals(monkeypatch):
    monkeypatch.setattr(bots.random, "getrandbits", lambda _: 1)  # the same whims

    def opening_moves(deal):
        actions = [step.action for step in bots.run(deal, "steady", HOUR_MS)]
        return actions[: actions.index("deal")]

    other_stock = (*DEAL[:54], *reversed(DEAL[54:]))
    assert opening_moves(DEAL) == opening_moves(other_stock) != []


def test_a_bot_is_no_player_has_no_game_and_changes_no_rating(db):
    ada = member("ada")
    race = recordings.race_bot(ada, "steady", Terms(1, number=617))
    seats.leave(race.pk, ada)
    settling.settle(race.pk)
    assert places(race) == {"Steady bot": 1, "ada": 2}
    assert (Player.objects.count(), Game.objects.count(), Rating.objects.count()) == (1, 1, 0)

    again = ask_rematch(Race.objects.get(), ada)
    assert (again.phase, again.deal.kind, again.series) == ("countdown", "fresh", race.series)
    assert list(places(again)) == ["ada", "Steady bot"]


def test_a_bots_run_stays_secret_while_the_race_is_on(client, db):
    page = client.post("/races/bot/", {"suits": 1}).url
    assert len(recorded_steps(Race.objects.get().racers.get(pace="easy"))) > 5
    assert client.get(f"{page}recording/").status_code == 403


def test_an_unknown_pace_is_refused(client, db):
    response = client.post("/races/bot/", {"suits": 1, "pace": "brisk"})
    assert response.status_code == 400
    assert "Level must be one of: novice, easy, steady, fast, expert." in response.text
