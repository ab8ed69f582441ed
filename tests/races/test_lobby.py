from datetime import timedelta
from functools import partial

import pytest
from django.test import Client
from django.utils import timezone

from games.accounts.lifecycle.signing_in import sign_in
from games.play.models import Deal, Game
from games.races import players, selectors, sweeps
from games.races.lobby import seats, start
from games.races.models import MOST_RACERS, Race
from games.races.results import settling
from tests.races.racing import LINE, game_of, gather, lobby_of, race_of, run, together
from tests.support.factories import guest, member


def signed_in(player):
    client = Client()
    client.force_login(player.user)
    return client


def says(response, status, words):
    assert (response.status_code, words in response.text) == (status, True)


def test_only_suits_is_needed_and_the_defaults_are_private(client, db):
    response = client.post("/races/new/", {"suits": 2})
    race = Race.objects.get()
    assert response.url == f"/races/{race.key}/"
    assert race.racers.get().player == race.host
    assert race.terms.words == [
        "Full game", "2 suits", "25 min", "Free undo", "No hints", "Tables for finishers",
    ]  # fmt: skip


def test_the_terms_reach_every_game(db):
    ada, bob = member("ada"), member("bob")
    terms = {"suits": 4, "deal": "#32,000", "undo": "fair", "boards": "sealed", "minutes": 3}
    page = signed_in(ada).post("/races/new/", terms | {"hints": "off"}).url
    signed_in(bob).post(f"{page}join/")
    assert not Deal.objects.exists()
    signed_in(ada).post(f"{page}start/")

    race = Race.objects.get()
    deadline = race.starts_at + timedelta(minutes=3)
    assert (race.deal.number, race.deal.shown_to, race.deal.closes_at) == (
        32000,
        "nobody",
        deadline,
    )
    fields = ("deal", "suits", "undo_rule", "hints_allowed", "ranked", "starts_at", "deadline")
    expected = (race.deal_id, 4, "fair", False, False, race.starts_at, deadline)
    assert list(Game.objects.values_list(*fields)) == [expected] * 2
    assert race.starts_at > race.created_at + timedelta(seconds=4)


@pytest.mark.parametrize(
    ("fields", "cause"),
    [
        ({"suits": 3}, "Choose 1, 2 or 4 suits"),
        ({"suits": 1, "deal": 0}, "A deal number is"),
        ({"suits": 1, "undo": "some"}, "Undo must be one of: free, fair, none"),
        ({"suits": 1, "boards": "shut"}, "Tables must be one of: finishers, open, sealed"),
        ({"suits": 1, "minutes": 0}, "from 1 to 180"),
        ({"suits": 1, "minutes": "soon"}, "from 1 to 180"),
    ],
)
def test_bad_terms_name_their_cause(client, db, fields, cause):
    says(client.post("/races/new/", fields), 400, cause)
    assert not Race.objects.exists()


def test_joining_a_full_started_or_unknown_race_says_which(client, db):
    full = lobby_of(*(guest() for _ in range(MOST_RACERS)))
    says(client.post(f"/races/{full.key}/join/"), 409, "all 16 seats are taken")
    says(client.post(f"/races/{race_of(guest(), guest()).key}/join/"), 409, "already started")
    says(client.post("/races/nosuchrace/join/"), 404, "There is no race")


def test_only_the_host_starts_and_not_alone(db):
    ada, bob = member("ada"), member("bob")
    race = lobby_of(ada)
    says(signed_in(ada).post(f"/races/{race.key}/start/"), 409, "at least two")
    seats.join(race.pk, bob)
    for client in (signed_in(bob), Client()):
        says(client.post(f"/races/{race.key}/start/"), 403, "Only the host")
        says(client.post(f"/races/{race.key}/rules/", {"suits": 4}), 403, "Only the host")
    assert not Game.objects.exists()


def test_new_rules_take_back_the_ready_marks(db):
    ada, bob = member("ada"), guest()
    race = lobby_of(ada, bob)
    seats.set_ready(race.pk, bob, True)
    signed_in(ada).post(f"/races/{race.key}/rules/", {"suits": 4, "listed": "on"})
    race.refresh_from_db()
    assert (race.suits, race.listed, race.racers.get(player=bob).ready) == (4, True, False)


def test_a_code_works_as_people_type_it(client, db):
    race = lobby_of(guest())
    code, page = race.code, race.get_absolute_url()
    for typed in (code, f" {code[:3].lower()} - {code[3:]} ", f"http://example.test{page}"):
        assert client.post("/races/find/", {"code": typed}).url == page
    for typed in ("", "ZZZ\0", "é" * 500):
        says(client.post("/races/find/", {"code": typed}), 404, "No race has that code")


def test_wrong_codes_are_limited_and_right_ones_are_free(client, db, settings, monkeypatch):
    settings.RATE_LIMITS = True
    monkeypatch.setattr("games.live.throttle.time.time", lambda: 1e9)
    right = {"code": lobby_of(guest()).code}
    for _ in range(200):
        assert client.post("/races/find/", right).status_code == 302
        assert client.post("/races/find/", {"code": "AAAAAA"}).status_code == 404
    says(client.post("/races/find/", right), 429, "Too many wrong codes")


def test_a_guest_picks_a_name_but_not_a_members(client, db):
    race = lobby_of(member("ada"))
    assert client.post(f"/races/{race.key}/join/", {"name": "ADA"}).status_code == 409
    client.post(f"/races/{race.key}/join/", {"name": " Bob "})
    assert [racer.name for racer in race.racers.all()] == ["ada", "Bob"]


def test_when_the_host_leaves_the_next_takes_over(db):
    ada, bob, cat = guest("ada"), guest("bob"), guest("cat")
    race = lobby_of(ada, bob)
    seats.leave(race.pk, ada)
    assert Race.objects.get().host == bob
    seats.leave(race.pk, bob)
    seats.join(race.pk, cat)
    assert Race.objects.get().host == cat


def test_double_joins_and_double_starts_give_one_race(site):
    key, (host,) = gather(site, 1)
    race, bob = Race.objects.get(), guest()
    together(*[partial(seats.join, race.pk, bob)] * 4)
    together(*[partial(start.start_lobby, race.pk, race.host)] * 4)
    assert host.create(f"/races/{key}/start/") == host.create(f"/races/{key}/join/") == key
    assert (race.racers.count(), Game.objects.count(), Deal.objects.count()) == (2, 2, 1)


def test_a_rush_for_the_last_seat_seats_one(site):
    key, late = lobby_of(*(guest() for _ in range(MOST_RACERS - 1))).key, site.visitor
    answers = together(*[partial(late().post, f"/races/{key}/join/") for _ in range(4)])
    assert sorted(answer.status_code for answer in answers) == [302, 409, 409, 409]


def test_a_guest_who_signs_in_keeps_one_seat_in_a_lobby_and_every_game(db):
    ada, as_guest = member("ada"), guest()
    waiting, running = lobby_of(as_guest, ada), race_of(as_guest, ada)
    run(running, as_guest, LINE)
    run(running, ada, ["resign"])
    sign_in(ada.user, as_guest)

    waiting.refresh_from_db()
    assert (waiting.host, waiting.racers.get().player) == (ada, ada)
    settling.settle(running.pk)
    assert list(ada.racers.filter(race=running).values_list("place", flat=True)) == [1, 2]
    assert signed_in(ada).get(running.get_absolute_url()).status_code == 200


def test_a_deleted_player_leaves_lobbies_and_stays_in_results(db):
    ada, bob = member("ada"), guest()
    waiting, running = lobby_of(ada, bob), race_of(ada, bob)
    races = players.own_data(ada)["races"]
    assert [row["game__key"] for row in races] == [None, game_of(running, ada).key]
    players.forget(ada)
    waiting.refresh_from_db()
    assert (waiting.host, waiting.racers.count(), running.racers.count()) == (bob, 1, 2)


def test_only_lobbies_that_never_started_are_cleared_away(db):
    _, started = lobby_of(guest()), race_of(guest(), guest())
    Race.objects.update(created_at=timezone.now() - timedelta(days=2))
    fresh = lobby_of(guest())
    sweeps.clear_away()
    assert set(Race.objects.all()) == {started, fresh}


def test_two_guests_never_share_a_name_in_one_race(client, db):
    race = lobby_of(guest("Bob"), guest("bob"))
    says(client.post(f"/races/{race.key}/join/", {"name": "BOB"}), 409, "has that name")
    assert [racer.name for racer in selectors.racers_of(race)] == ["Bob", "bob (2)"]


def test_a_removed_racer_is_told(db):
    ada, bob = guest(), member("bob")
    race = lobby_of(ada, bob)
    seats.remove(race.pk, ada, race.racers.get(player=bob).pk)
    page = signed_in(bob).get(race.get_absolute_url()).text
    assert ("The host removed you" in page, "Join the race" in page) == (True, False)


def test_a_full_lobby_offers_no_join_and_says_so_above_its_names(client, db):
    race = lobby_of(*(guest() for _ in range(MOST_RACERS)), listed=True)
    assert f'{race.key}/">Watch<' in client.get("/races/new/").text
    page = client.get(race.get_absolute_url()).text
    assert page.index("This race is full") < page.index('id="seats"')


def test_the_list_of_races_shows_progress_that_is_in_no_summary_yet(client, db):
    race = race_of(ada := guest("ada"), guest(), listed=True)
    progress = run(race, ada, LINE[:20]).progress
    Game.objects.update(seq=1, progress=1)
    assert f"ada</bdi></b>&nbsp;{progress}%" in client.get("/races/new/").text
