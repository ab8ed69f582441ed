from datetime import timedelta

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from games.accounts.models import Player
from games.play import dealing
from games.play.models import Game
from games.play.outcome import outcome_of
from games.races import creating, sweeps
from games.races.models import Race
from games.races.results import settling
from games.races.results.bests import Best, best_before
from games.races.rivals import recordings
from games.races.terms import Terms
from games.ratings.models import Rating
from tests.races.racing import (
    FIRST_RUN,
    LINE,
    column,
    game_of,
    gather,
    listen,
    places,
    race_of,
    rated_race,
    run,
    start_now,
    until_phase,
    wind_on,
)
from tests.support import factories
from tests.support.factories import guest, member


@pytest.mark.parametrize("path", ["/races/new/", "/races/bot/", "/races/now/"])
@pytest.mark.parametrize(
    ("typed", "format", "minutes"), [("Sprint", "sprint", 3), (" first run", "first-run", 6)]
)
def test_each_way_to_race_takes_a_format(client, db, path, typed, format, minutes):
    assert client.post(path, {"suits": 1, "format": typed}).status_code == 302
    assert Race.objects.values_list("format", "minutes").get() == (format, minutes)
    refusal = client.post(path, {"suits": 1, "format": "marathon"})
    assert (refusal.status_code, "Format must be one of" in refusal.text) == (400, True)


def test_a_sprint_goes_to_the_furthest_after_three_minutes(db):
    ada, bob = guest("ada"), guest("bob")
    race = race_of(ada, bob, format="sprint")
    run(race, ada, LINE[:10])
    run(race, bob, LINE[:30])
    sweeps.settle_due_races()
    assert places(race) == {"ada": None, "bob": None}
    wind_on(race, minutes=3)
    sweeps.settle_due_races()
    assert places(race) == {"ada": 2, "bob": 1}
    assert [outcome_of(game_of(race, each)).words for each in (bob, ada)] == [
        "1st of 2",
        "2nd of 2",
    ]


def test_clearing_the_table_ends_a_sprint_for_everyone(db):
    ada, bob = guest("ada"), guest("bob")
    race = race_of(ada, bob, format="sprint")
    run(race, bob, LINE[:30])
    run(race, ada, LINE, 400)
    settling.settle(race.pk)
    assert list(race.racers.values_list("place", "ending")) == [(1, "finished"), (2, "stopped")]
    assert game_of(race, bob).is_over


def test_the_first_run_wins_even_against_more_progress(db):
    ada, bob = guest("ada"), guest("bob")
    race = race_of(ada, bob, format="first-run")
    run(race, ada, LINE[:FIRST_RUN], 900)
    run(race, bob, LINE[: FIRST_RUN + 20], 1000)
    sweeps.settle_forgotten_races()
    assert places(race) == {"ada": 1, "bob": 2}
    assert race.racers.get(player=ada).reached_ms == FIRST_RUN * 900


def test_a_completed_run_settles_its_race_with_no_sweep(transactional_db):
    race = race_of(ada := guest("ada"), guest("bob"), format="first-run")
    run(race, ada, LINE[: FIRST_RUN - 1])
    assert places(race) == {"ada": None, "bob": None}
    factories.play(game_of(race, ada), [LINE[FIRST_RUN - 1]])
    assert places(race) == {"ada": 1, "bob": 2}


def test_a_run_made_over_the_socket_ends_a_first_run_race(site):
    key, (ada, bob) = gather(site, format="first-run")
    games = start_now(key)
    race, loser = listen(bob, key), bob.table(games[1])
    ada.table(games[0]).play(LINE[:FIRST_RUN])
    over = until_phase(race, "over")
    assert (column(over, "place"), column(over, "status")) == ([1, 2], ["won", "lost"])
    loser.until(lambda message: message.get("status") == "lost")


def test_a_recording_that_completes_the_first_run_ends_the_race_at_that_moment(db):
    source, bob = factories.win(factories.game(member("ada")), step_ms=1000), guest("bob")
    race = recordings.take_challenge(bob, source, "first-run")
    won_ms = (race.due_at - race.starts_at) // timedelta(milliseconds=1)
    assert won_ms == (FIRST_RUN - 1) * 1000
    race = wind_on(race, milliseconds=won_ms + creating.COUNTDOWN_MS)
    run(race, bob, LINE[:5])
    sweeps.settle_due_races()
    assert places(race) == {"ada": 1, "bob": 2}


def test_a_sprints_game_is_a_challenge_only_as_a_sprint(client, db):
    race = race_of(ada := member("ada"), guest(), format="sprint")
    game = run(race, ada, LINE[:20])
    settling.settle(wind_on(race, minutes=3).pk)
    link = f"/games/{game.key}/challenge/take/"
    assert client.post(link, {"format": "full"}).status_code == 409
    assert client.post(link).status_code == 302
    assert Race.objects.get(kind="challenge").terms == Terms(1, "sprint", number=617)


def test_each_format_has_its_own_rating(db):
    ada, bob = member("ada"), member("bob")
    for format, winner, loser in (("sprint", ada, bob), ("full", bob, ada)):
        race = rated_race(ada, bob, format=format)
        run(race, winner, LINE[:3])
        run(race, loser, [LINE[0], "resign"])
        settling.settle(race.pk)
    gains = {each.format: each.value - Rating.START for each in ada.ratings.all()}
    assert gains["sprint"] == -gains["full"] > 0


def test_a_still_last_minute_loses_a_rated_sprint(db):
    ada, bob = member("ada"), member("bob")
    race = wind_on(rated_race(ada, bob, format="sprint"), minutes=3)
    run(race, ada, LINE[:60])
    run(race, bob, LINE[:10], 15_000)
    settling.settle(race.pk)
    assert list(race.racers.values_list("place", "ending")) == [(2, "gone"), (1, "time")]


def test_a_sprint_is_set_beside_the_best_before_it(db):
    ada, bests = guest(), []
    for moves in (20, 40, 10):
        race = race_of(ada, guest(), format="sprint")
        game = run(race, ada, LINE[:moves])
        settling.settle(wind_on(race, minutes=3).pk)
        Race.objects.update(number=None)
        bests.append(best_before(game, Race.objects.get(pk=race.pk)))
    first, second, _ = ada.games.order_by("pk").values_list("progress", flat=True)
    assert bests == [Best(), Best(None, first, is_new=True), Best(None, second, is_new=False)]


def test_starting_and_stopping_a_race_takes_no_more_queries_for_more_racers(db):
    def queries(count):
        players = Player.objects.bulk_create(Player(name=f"p{n}") for n in range(count))
        deal = dealing.numbered_deal(1, 617)
        with CaptureQueriesContext(connection) as starting:
            race = creating.create_race(Terms(1), players, deal, creating.after_countdown())
        run(wind_on(race, minutes=1), players[-1], LINE[:5])
        with CaptureQueriesContext(connection) as stopping:
            settling.stop(race.pk)
        assert set(Game.objects.filter(deal=deal).values_list("place", flat=True)) == {1, 2}
        return len(starting), len(stopping)

    assert queries(20) == queries(2)


def test_a_deal_that_comes_with_a_closing_time_keeps_it(db):
    deal, starts_at = dealing.numbered_deal(1, 617), creating.after_countdown()
    deal.closes_at = closes_at = starts_at + timedelta(days=1)
    settling.stop(creating.create_race(Terms(1), [guest()], deal, starts_at).pk)
    assert Race.objects.get().deal.closes_at == closes_at
