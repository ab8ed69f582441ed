"""Results that must be earned, and must not change with what happens around them."""

from datetime import timedelta

import pytest
from django.db.models import F

from games.accounts import services as accounts
from games.accounts.lifecycle import deletion
from games.play.models import Game
from games.play.outcome import outcome_of
from games.play.stored import log
from games.races import selectors
from games.races.lobby import seats
from games.races.lobby.rematch import ask_rematch
from games.races.models import Race, Racer
from games.races.results import rating, settling
from games.races.rivals import recordings
from games.ratings.models import SETTLED, Rating
from games.ratings.services import MOST_FROM_NEWCOMERS
from tests.races.racing import LINE, game_of, lobby_of, places, race_of, rated_race, run, wind_on
from tests.support import factories
from tests.support.factories import guest, member


def beat(winner, loser):
    """True if the race changed their ratings."""
    race = rated_race(winner, loser)
    run(race, winner, LINE[:2])
    run(race, loser, [LINE[0], "resign"])
    settling.settle(race.pk)
    assert places(race) == {winner.name: 1, loser.name: 2}
    return race.racers.get(player=winner).rating_change is not None


@pytest.mark.parametrize("moves", [0, 30])
def test_a_rated_race_in_which_someone_made_no_move_is_void(client, db, moves):
    ada, bob = member("ada"), member("bob")
    race = rated_race(ada, bob)
    run(race, ada, LINE[:moves])
    run(race, bob, ["resign"])
    assert "no rating changed" in client.get(race.get_absolute_url()).text
    assert (places(race), Rating.objects.count()) == ({"ada": None, "bob": None}, 0)


def test_a_rated_race_is_rated_at_the_win_without_waiting_for_the_loser(db):
    ada, bob = member("ada"), member("bob")
    race = rated_race(ada, bob)
    run(race, bob, LINE[:3])
    run(race, ada, LINE)
    settling.settle(race.pk)
    assert race.racers.get(player=ada).rating_change > 0
    assert game_of(race, bob).is_over


def test_one_rival_feeds_a_rating_only_three_wins_ahead_and_never_onto_the_board(client, db):
    ada, bob = member("ada"), member("bob")
    assert [beat(ada, bob) for _ in range(5)] == [True, True, True, False, False]
    assert "three wins ahead" in client.get(Race.objects.latest("pk").get_absolute_url()).text
    assert [beat(bob, ada), beat(ada, bob), beat(ada, bob)] == [True, True, False]
    assert (ada.ratings.get().races, Rating.objects.filter(SETTLED).count()) == (5, 0)

    Race.objects.update(ended_at=F("ended_at") - rating.LEAD_LASTS - timedelta(days=1))
    assert all(beat(ada, rival) for rival in (bob, member("cat"), member("dan")))
    assert Rating.objects.filter(SETTLED).get().player == ada


def test_accounts_that_only_lose_lift_nobody_far(db):
    ada, losers = member("ada"), [member(name) for name in ("bob", "cat", "dan")]
    assert all(beat(ada, loser) for loser in losers * 3)
    assert ada.ratings.get().value == MOST_FROM_NEWCOMERS
    Rating.objects.create(player=(eve := member("eve")), suits=1, mu=1600, races=9, rivals=9)
    beat(ada, eve)
    beat(ada, member("fay"))
    high, after = ada.racers.values_list("rating_after", flat=True)[9:]
    assert after == high > MOST_FROM_NEWCOMERS


def test_the_rival_of_a_deleted_player_is_rated_against_their_true_rating(db):
    def gain(rivals_rating, name):
        winner, leaver = member(name), member(f"{name}s rival")
        for player in (winner, leaver):
            Rating.objects.create(player=player, suits=1, mu=1500)
        race = rated_race(winner, leaver)
        leaver.ratings.update(mu=rivals_rating)
        for player in (winner, leaver):
            run(race, player, LINE[:3])
        deletion.delete(leaver)
        settling.settle(race.pk)
        assert not leaver.ratings.exists()
        return race.racers.get(player=winner).rating_change

    assert gain(2000, "ada") > gain(1500, "bob") > 0


def test_a_deleted_players_name_leaves_a_race_that_goes_on(db):
    ada = member("ada")
    race = race_of(ada, guest(), guest())
    run(race, ada, LINE)
    deletion.delete(ada)
    assert Race.objects.get().version > race.version  # so every open page reads the names again


def test_a_winner_has_their_win_while_the_others_play_on(db):
    ada, bob = guest("ada"), guest("bob")
    race = race_of(ada, bob)
    run(race, ada, LINE)
    settling.settle(race.pk)
    following = ask_rematch(race, ada)
    assert outcome_of(game_of(race, ada)).words == "1st of 2"
    assert {line.who: line.wins for line in selectors.series_score(following)} == {
        "ada": 1,
        "bob": 0,
    }

    run(race, bob, [*LINE[:3], "resign"])
    settling.settle(race.pk)
    assert Race.objects.get(pk=following.pk).version > following.version


def test_two_who_resign_with_no_move_win_nothing(db):
    ada, bob = guest(), guest()
    race = race_of(ada, bob)
    for player in (ada, bob):
        seats.leave(race.pk, player)
    settling.settle(race.pk)
    assert [line.wins for line in selectors.series_score(ask_rematch(race, ada))] == [0, 0]
    assert not any(outcome_of(game).won for game in Game.objects.all())


def test_a_ban_takes_a_host_out_of_their_lobby_and_races(db):
    ada, bob = member("ada"), guest("bob")
    lobby, running = lobby_of(ada, bob, listed=True), race_of(ada, bob)
    accounts.set_banned(ada, True)
    lobby.refresh_from_db()
    assert (lobby.host, list(places(lobby))) == (bob, ["bob"])
    assert game_of(running, ada).is_over


def test_a_results_page_replays_no_game_however_long(client, db, monkeypatch):
    long = [LINE[0], *["undo", "redo"] * 1500, "resign"]
    source, bob = factories.play(factories.game(member("ada")), long, step_ms=20), guest()
    race = wind_on(recordings.take_challenge(bob, source), minutes=1)
    run(race, bob, [*LINE[:5], "resign"])
    settling.settle(race.pk)
    monkeypatch.delattr("games.engine.state.apply")
    monkeypatch.delattr(log, "read_many")
    assert client.get(race.get_absolute_url()).status_code == 200
    assert len(race.racers.get(player=None).marks) < 100


def test_a_race_settled_by_the_first_release_shows_the_same_results(client, db):
    race = race_of(ada := guest(), bob := guest())
    run(race, ada, LINE)
    run(race, bob, [*LINE[:9], "resign"])
    settling.settle(race.pk)
    described = list(Racer.objects.values())
    Racer.objects.update(marks=[], ending="", reached_ms=None)
    assert "resigned" in client.get(race.get_absolute_url()).text
    assert list(Racer.objects.values()) == described
