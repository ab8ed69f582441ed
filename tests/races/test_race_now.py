import random
from functools import partial

import pytest

from games.accounts.models import Player
from games.play import dealing
from games.play.models import Deal, Game
from games.races.lobby import seats
from games.races.lobby.rematch import ask_rematch
from games.races.models import MOST_RACERS_NOW, Race
from games.races.results import settling
from games.races.rivals import now
from games.races.timeline import stored_marks
from games.ratings.models import Rating
from games.ratings.services import Pool
from tests.races.racing import column, listen, sprinted, together, until_phase, wind_on
from tests.support.factories import guest, member

SPRINT = Pool(1, "sprint")


def pressed(*players):
    """The race of those who press Race now together, started."""
    (race,) = {now.enter(player, SPRINT) for player in players}
    now.start(race.pk)
    return Race.objects.get(pk=race.pk)


def roles(race):
    return [(racer.role, racer.source and racer.name) for racer in race.racers.all()]


BOT = ("bot", None)


@pytest.mark.slow
def test_guests_who_press_together_get_one_sprint_with_four_lanes(site):
    visitors = [site.visitor() for _ in range(2)]
    (key,) = set(together(*[partial(each.create, "/races/now/", suits=1) for each in visitors]))
    race = until_phase(listen(visitors[0], key), "running")
    assert column(race, "role") == ["guest", "guest", "bot", "bot"]
    assert all(name.endswith(" bot") for name in column(race, "name")[2:])
    assert (race["limit_ms"], len(set(column(race, "name")))) == (180_000, 4)
    assert visitors[0].table(race["you"]).state["stock"] == 5


def test_a_second_press_leads_to_the_same_race_until_the_game_is_over(db):
    ada = member("ada")
    assert now.enter(ada, SPRINT) == now.enter(ada, SPRINT) != now.enter(guest(), Pool(2, "sprint"))
    race = pressed(ada)
    assert now.enter(ada, SPRINT) == race
    seats.leave(race.pk, ada)
    settling.settle(race.pk)
    again = ask_rematch(race, ada)
    assert (again != race, again.kind, again.terms) == (True, "now", race.terms)
    assert not Rating.objects.exists()


def test_a_crowd_fills_one_race_and_gathers_for_the_next(db):
    races = [now.enter(guest(), SPRINT) for _ in range(MOST_RACERS_NOW + 1)]
    assert [race.racers.count() for race in (races[0], races[-1])] == [MOST_RACERS_NOW, 1]
    assert [race.phase for race in Race.objects.order_by("pk")] == ["countdown", "lobby"]


def test_a_gathering_that_everyone_left_is_dropped(db):
    race = now.enter(ada := guest(), SPRINT)
    seats.leave(race.pk, ada)
    now.start(race.pk)
    assert not Race.objects.exists()


def test_workers_that_start_a_gathering_at_once_start_it_once(transactional_db):
    race = now.enter(guest(), SPRINT)
    together(*[partial(now.start, race.pk)] * 3)
    assert (race.racers.count(), Game.objects.count(), Deal.objects.count()) == (4, 1, 1)


def test_recordings_fill_the_lanes_before_bots_on_cards_that_nobody_in_it_has_seen(db):
    ada, bob, cat = member("ada"), guest("bob"), guest("cat")
    earlier = sprinted(ada, bob)
    race = pressed(cat)
    assert sorted(roles(race)[1:3]) == [("recording", "ada"), ("recording", "bob")]
    assert (roles(race)[3], race.deal.text) == (BOT, earlier.deal.text)
    assert not Deal.objects.get(pk=earlier.deal_id).is_contested

    settling.settle(wind_on(race, minutes=4).pk)
    for players in ([cat], [guest(), ada]):
        race = pressed(*players)
        assert race.deal.text != earlier.deal.text
        assert {role for role, _ in roles(race)[len(players) :]} == {"bot"}


@pytest.mark.parametrize("why", ["watching off", "banned", "deleted", "hints", "event", "barely"])
def test_some_games_are_never_used_as_recordings(db, why):
    sprinted(
        member("ada"), moves=3 if why == "barely" else 40, kind=why if why == "event" else "now"
    )
    Player.objects.update(
        watchable=why != "watching off", banned=why == "banned", deleted=why == "deleted"
    )
    Game.objects.update(hints=why == "hints")
    assert roles(pressed(guest()))[1:] == [BOT] * 3


@pytest.mark.parametrize("moves", [15, 70])
def test_bots_run_near_the_players_own_pace(db, moves, monkeypatch):
    monkeypatch.setattr(dealing, "fresh_deal", lambda suits: dealing.numbered_deal(suits, 617))
    random.seed(moves)  # the bots' slips and form
    sprinted(ada := guest(), moves=moves)
    own = ada.games.get().progress
    bots = sorted(stored_marks(bot)[-1].progress for bot in pressed(ada).racers.filter(player=None))
    assert own / 2 <= bots[0] <= own + 2
    assert own - 2 <= bots[-1] <= own * 1.6


def test_a_recordings_moves_stay_secret_until_the_race_is_over(client, db):
    sprinted(member("ada"))
    race = pressed(guest())
    films = [f"/races/{race.key}/recording/{each.pk}/" for each in race.racers.filter(player=None)]
    assert [client.get(film).status_code for film in films] == [403] * 3
    settling.settle(wind_on(race, minutes=4).pk)
    assert [client.get(film).status_code for film in films] == [200] * 3
