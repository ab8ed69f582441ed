from concurrent.futures import ThreadPoolExecutor
from functools import partial

import pytest
from django.db import connection, transaction
from django.utils import timezone

from games.accounts.lifecycle import deletion
from games.live.refusal import Conflict, Forbidden
from games.races import locks, selectors
from games.races.lobby import seats
from games.races.lobby.rematch import ask_rematch
from games.races.models import Race, Racer
from games.races.results import settling
from tests.races.racing import (
    LINE,
    gather,
    listen,
    race_of,
    rated_race,
    run,
    start_now,
    together,
    until_race,
    wind_on,
)
from tests.support.factories import guest, member
from tests.support.services import wait_until


def won_by(winner, race):
    run(race, winner, LINE)
    settling.settle(wind_on(race, minutes=15).pk)
    return Race.objects.get(pk=race.pk)


def test_a_rematch_keeps_the_rules_and_starts_on_a_fresh_deal_when_all_are_back(db):
    ada, bob = guest(), guest()
    race = won_by(ada, race_of(ada, bob, undo_rule="none", tables="sealed"))
    following = ask_rematch(race, bob)
    assert (following.phase, following.host) == ("lobby", bob)
    assert ask_rematch(race, ada) == ask_rematch(race, bob) == following
    following.refresh_from_db()
    assert (following.phase, following.undo_rule) == ("countdown", "none")
    assert (following.deal.kind, following.deal.shown_to) == ("fresh", "nobody")


def test_three_clicks_at_once_while_the_host_leaves_make_one_race_with_a_present_host(site):
    host, *others = players = [guest() for _ in range(4)]
    race = won_by(host, race_of(*players))
    clicks = [partial(ask_rematch, race, player) for player in others]
    *answers, _ = together(*clicks, partial(seats.leave, race.pk, host))
    following = Race.objects.exclude(pk=race.pk).get()
    assert answers == [following] * 3
    assert {racer.player for racer in following.racers.all()} == set(others)
    assert following.host in others


def test_a_deletion_and_a_rematch_request_do_not_wait_for_each_other(transactional_db):
    def deletion_waits():
        with connection.cursor() as cursor:
            cursor.execute("SELECT 1 FROM pg_locks WHERE NOT granted")
            return cursor.fetchone()

    ada, bob = member("ada"), guest()
    race = won_by(ada, race_of(ada, bob))
    following = ask_rematch(race, ada)
    with ThreadPoolExecutor(1) as other_tab, transaction.atomic():
        locks.lock(race.pk)  # as the request does first
        deleted = other_tab.submit(together, partial(deletion.delete, ada))
        if connection.vendor == "postgresql":  # SQLite has one lock for everything
            wait_until(deletion_waits)
        locks.lock(following.pk)
        seats.join(following.pk, bob)
    deleted.result()
    following.refresh_from_db()
    assert (following.host, following.racers.get().player) == (bob, bob)


def test_the_running_score_follows_the_group(db):
    ada, bob = guest("ada"), guest("bob")
    race = won_by(bob, race_of(ada, bob))
    assert selectors.series_score(race) == []
    for winner in (ada, ada):
        Race.objects.filter(pk=ask_rematch(race, ada).pk).update(number=617)
        race = won_by(winner, wind_on(ask_rematch(race, bob), minutes=5))
    score = [(each.who, each.wins, each.points) for each in selectors.series_score(race)]
    assert score == [("ada", 2, 8), ("bob", 1, 4)]


def test_a_rematch_is_for_racers_who_have_finished_and_waits_for_nobody_else(db):
    ada = guest()
    race = race_of(ada, guest())
    with pytest.raises(Conflict, match="Finish or resign"):
        ask_rematch(race, ada)
    run(race, ada, LINE)
    assert ask_rematch(race, ada).host == ada
    with pytest.raises(Forbidden, match="Only those who raced"):
        ask_rematch(race, guest())


def test_the_rematch_of_a_rated_race_is_unrated_and_its_link_stays_private(client, db):
    ada = member("ada")
    race = won_by(ada, rated_race(ada, member("bob")))
    following = ask_rematch(race, ada)
    assert (following.kind, following.listed) == ("friends", False)
    assert following.key not in client.get(race.get_absolute_url()).text


@pytest.mark.parametrize("how", ["leaves", "closes the page"])
def test_nobody_is_said_to_wait_for_a_rematch_after_they_have_gone(site, how):
    key, (ada, bob) = gather(site)
    start_now(key)
    ada.post(f"/races/{key}/leave/")
    following = ada.create(f"/races/{key}/rematch/")
    socket = listen(bob, key)
    until_race(socket, lambda seen: seen["rematch"] == 1)
    if how == "leaves":
        ada.post(f"/races/{following}/leave/")
    else:
        Racer.objects.filter(race__key=following).update(waits_until=timezone.now())
    until_race(socket, lambda seen: seen["rematch"] == 0)
