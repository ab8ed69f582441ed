from games.accounts.models import Player
from games.engine import deals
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


def test_the_paces_play_the_same_moves_at_different_speeds():
    runs = [bots.run(DEAL, pace, HOUR_MS) for pace in ("fast", "steady", "easy")]
    assert len({tuple(step.action for step in run) for run in runs}) == 1
    assert runs[0][-1].ms < runs[1][-1].ms < runs[2][-1].ms


def test_a_bot_plays_alike_whatever_the_stock_holds_until_it_deals():
    def opening_moves(deal):
        actions = [step.action for step in bots.run(deal, "fast", HOUR_MS)]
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
    assert "Pace must be one of: easy, steady, fast." in response.text
