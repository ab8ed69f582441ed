from contextlib import suppress
from datetime import timedelta
from functools import partial
from threading import Barrier
from unittest.mock import patch

import pytest
from django.db.models import F

from games.engine.table import IllegalMove
from games.play import services as games
from games.play.models import Game
from games.play.outcome import outcome_of
from games.races import sweeps
from games.races.lobby import seats
from games.races.models import Race
from games.races.results import places as placing
from games.races.results import settling
from games.ratings.models import Rating
from tests.races.racing import LINE, game_of, places, race_of, rated_race, run, together, wind_on
from tests.support.factories import guest, member
from tests.support.services import wait_until


def ratings():
    return {rating.player.name: (rating.value, rating.races) for rating in Rating.objects.all()}


def test_winners_go_by_time_and_the_rest_by_progress_and_when_they_reached_it(db):
    names = ("idle", "slow", "late", "early", "far", "fast", "absent")
    idle, slow, late, early, far, fast, _ = players = [guest(name) for name in names]
    race = race_of(*players)
    run(race, slow, LINE, 900)
    run(race, fast, LINE, 800)
    run(race, far, [*LINE[:60], "resign"])
    run(race, late, LINE[:20], 1000)
    run(race, early, [*LINE[:20], *["undo", "redo"] * 30], 900)
    run(race, idle, ["resign"])
    settling.settle(race.pk)
    assert {name: place for name, place in places(race).items() if place} == {"fast": 1, "slow": 2}

    settling.settle(wind_on(race, minutes=15).pk)
    assert places(race) == {
        "fast": 1, "slow": 2, "far": 3, "early": 4, "late": 5, "idle": 6, "absent": 6,
    }  # fmt: skip


def test_the_end_of_a_race_opens_its_deal_and_frees_its_code(db):
    ada, bob = guest(), guest()
    race = race_of(ada, bob, tables="sealed")
    for player in (ada, bob):
        assert Race.objects.get().deal.is_contested
        seats.leave(race.pk, player)
        sweeps.settle_forgotten_races()
    race = Race.objects.get()
    assert (race.phase, race.deal.is_contested, race.code) == ("over", False, None)


def test_a_page_load_settles_an_overdue_race(client, db):
    race = race_of(ada := guest(), bob := guest())
    for player in (ada, bob):
        run(race, player, LINE[:10])
    wind_on(race, minutes=15)
    assert "A dead heat" in client.get(race.get_absolute_url()).text


def test_a_race_that_everybody_abandons_settles_by_itself(site):
    ada, bob = guest("ada"), guest("bob")
    race = race_of(ada, bob)
    run(race, bob, LINE[:10])
    wind_on(race, minutes=15)
    wait_until(lambda: places(race) == {"ada": 2, "bob": 1})


def test_simultaneous_finishes_change_ratings_exactly_once(site):
    ada, bob = member("ada"), member("bob")
    race = rated_race(ada, bob)
    for player in (ada, bob):
        run(race, player, LINE[:-1], 500)

    def finish(player, after_ms):
        with suppress(IllegalMove):  # the other's finish has ended this game
            games.record(game_of(race, player), [(LINE[-1], race.starts_ms + after_ms)])

    together(partial(finish, ada, 200_000), partial(finish, bob, 200_001))
    wait_until(lambda: Race.objects.get().phase == "over")
    gains = dict(race.racers.values_list("place", F("rating_after") - F("rating_before")))
    assert gains[1] == -gains[2] > 0
    assert sorted(ratings().values()) == [(1500 + gains[2], 1), (1500 + gains[1], 1)]


def test_settlers_who_all_find_the_race_unsettled_write_one_result(transactional_db, monkeypatch):
    ada, bob = member("ada"), member("bob")
    race = rated_race(ada, bob)
    monkeypatch.setattr("games.play.services.game_finished.send_robust", lambda *_, **__: None)
    for player in (ada, bob):
        run(race, player, [*LINE[:5], "resign"], 1000 + player.pk)
    replay, all_are_past_the_check = placing.results_of, Barrier(4, timeout=30)

    def replay_in_step(*args):
        all_are_past_the_check.wait()
        return replay(*args)

    monkeypatch.setattr(placing, "results_of", replay_in_step)
    together(*[partial(settling.settle, race.pk)] * 4)
    assert [races for _, races in ratings().values()] == [1, 1]


def test_resigning_a_rated_race_loses_it_at_once_however_far_ahead(db):
    ada, bob = member("ada"), member("bob")
    race = rated_race(ada, bob)
    run(race, bob, LINE[:1])
    run(race, ada, [*LINE[:80], "resign"])
    settling.settle(race.pk)
    assert places(race) == {"ada": 2, "bob": 1}
    assert ratings()["ada"] < (1500, 1) < ratings()["bob"]
    assert outcome_of(game_of(race, bob)).words == "1st of 2"


@pytest.mark.parametrize(
    ("bob_plays", "step_ms", "winner"),
    [
        (LINE[:10], 80_000, "bob"),  # he plays to the end
        ([*LINE[:10], "resign"], 60_000, "bob"),  # he gives up long after she went
        ([*LINE[:10], "resign"], 10_000, "ada"),  # he gives up while she may still be thinking
        (LINE[:10], 10_000, "ada"),  # both stop, so progress decides
    ],
)
def test_walking_away_from_a_rated_race_is_leaving(db, bob_plays, step_ms, winner):
    ada, bob = member("ada"), member("bob")
    race = wind_on(rated_race(ada, bob), minutes=15)
    run(race, ada, LINE[:60])
    run(race, bob, bob_plays, step_ms)
    settling.settle(race.pk)
    assert [name for name, place in places(race).items() if place == 1] == [winner]


@pytest.mark.parametrize(("format", "seconds"), [("full", 30), ("sprint", 15)])
def test_a_rated_race_that_someone_never_opened_is_void(db, format, seconds):
    ada, bob = member("ada"), member("bob")
    race = rated_race(ada, bob, opened=False, format=format)
    ada.games.update(opened=True)
    with patch("django.utils.timezone.now") as now:
        now.return_value = race.starts_at + timedelta(seconds=seconds - 1)
        sweeps.settle_forgotten_races()
    assert Race.objects.get().phase != "over"

    wind_on(race, seconds=seconds + 5)
    sweeps.settle_forgotten_races()
    race.refresh_from_db()
    assert (race.phase, race.void, ratings()) == ("over", True, {})
    assert set(places(race).values()) == {None}
    assert not Game.objects.filter(practice=False).exists()


def test_leaving_a_rated_race_unseen_voids_it(db):
    ada, bob = member("ada"), member("bob")
    race = rated_race(ada, bob, opened=False)
    seats.leave(race.pk, ada)
    seats.leave(race.pk, bob)
    settling.settle(race.pk)
    assert (Race.objects.get().void, ratings()) == (True, {})


def test_a_friendly_race_changes_no_rating(db):
    ada, bob = member("ada"), member("bob")
    race = race_of(ada, bob)
    run(race, ada, LINE)
    seats.leave(race.pk, bob)
    settling.settle(race.pk)
    assert (places(race), ratings()) == ({"ada": 1, "bob": 2}, {})
