from datetime import timedelta

import pytest
from django.db.models import F

from games.races.models import Race, Seek
from games.races.rivals import queue
from games.ratings.models import Rating
from games.ratings.services import Pool
from tests.races.racing import rated_race, together
from tests.support.factories import member
from tests.support.services import wait_until


def pairs():
    return sorted(sorted(racer.name for racer in race.racers.all()) for race in Race.objects.all())


def seeker(name, suits=1, rating=1500):
    player = member(name)
    Rating.objects.create(player=player, suits=suits, mu=rating)
    return queue.enter(player, Pool(suits, "full"))


def test_two_members_who_wait_get_one_rated_race_on_a_fresh_sealed_deal(site):
    ada, bob = site.visitor().sign_up("ada"), site.visitor().sign_up("bob")
    first = ada.socket("/ws/races/quick/2/")
    assert first.receive() == {"type": "waiting", "rating": 1500}
    matches = [
        socket.until(lambda message: message["type"] == "matched")
        for socket in (bob.socket("/ws/races/quick/2/"), first)
    ]
    race = Race.objects.get()
    assert [match["race"] for match in matches] == [race.key] * 2
    assert matches[1]["game"] == race.racers.get(player__name="ada").game.key
    assert (race.kind, race.deal.kind, race.deal.shown_to) == ("rated", "fresh", "finishers")
    assert race.suits == 2
    assert set(race.deal.games.values_list("hints_allowed", "ranked")) == {(False, False)}
    assert ada.socket("/ws/races/quick/4/").receive() == matches[1]


def test_closing_the_socket_leaves_the_queue(site):
    socket = site.visitor().sign_up("ada").socket("/ws/races/quick/1/")
    socket.receive()
    assert Seek.objects.exists()
    socket.close()
    wait_until(lambda: not Seek.objects.exists())


def test_a_guest_cannot_queue(site):
    visitor = site.visitor()
    visitor.post("/races/new/", suits=1)
    assert visitor.socket("/ws/races/quick/1/").close_code() == 4403
    assert "Rated races need an account" in visitor.get("/races/quick/", suits=1).text


def test_near_ratings_meet_at_once_and_far_ones_after_a_wait(db):
    for name, rating in (("ada", 1000), ("bob", 1900), ("cat", 2000), ("dan", 2600)):
        seeker(name, rating=rating)
    queue.pair_up()
    assert pairs() == [["bob", "cat"]]
    Seek.objects.update(created_at=F("created_at") - timedelta(minutes=1))
    queue.pair_up()
    assert pairs() == [["ada", "dan"], ["bob", "cat"]]


@pytest.mark.parametrize("rival", ["other suits", "oneself", "a dead worker's", "already racing"])
def test_some_seeks_are_no_match(db, rival):
    ada = seeker("ada")
    if rival == "other suits":
        seeker("bob", suits=2)
    elif rival == "oneself":
        queue.enter(ada.player, Pool(1, "full"))
    elif rival == "a dead worker's":
        Seek.objects.filter(pk=seeker("bob").pk).update(seen_at=F("seen_at") - timedelta(minutes=1))
    else:
        ada.delete()
        rated_race(bob := member("bob"), member("cat"))
        queue.enter(bob, Pool(1, "full"))
        queue.enter(ada.player, Pool(1, "full"))
    queue.pair_up()
    assert not ada.player.racers.exists()


def test_workers_that_pair_at_once_seat_each_player_once(site):
    for name in ("ada", "bob", "cat", "dan"):
        queue.enter(seeker(name).player, Pool(1, "full"))
    together(*[queue.pair_up] * 4)
    assert pairs() == [["ada", "bob"], ["cat", "dan"]]


def test_others_see_that_someone_waits_and_can_join_that_pool(client, db):
    waiter = queue.enter(member("ada"), Pool(2, "sprint")).player
    link = "/races/quick/?suits=2&amp;format=sprint"
    assert link in client.get("/races/new/").text
    client.force_login(waiter.user)
    assert link not in client.get("/races/new/").text
    queue.enter(member("bob"), Pool(2, "full"))
    queue.pair_up()
    assert pairs() == []
    queue.enter(member("cat"), Pool(2, "sprint"))
    queue.pair_up()
    assert (pairs(), Race.objects.get().minutes) == ([["ada", "cat"]], 3)
