"""Events through their pages and forms, with input as people type it."""

import csv
import re
from datetime import UTC, datetime, timedelta

import pytest
from django.test import Client
from django.utils import timezone

from games.events import entrants, hosting, selectors
from games.events.models import Event
from tests.events import evening
from tests.events.evening import event_of, fresh, guests, play_round, table
from tests.support.factories import member

pytestmark = pytest.mark.usefixtures("db")


def create(client, **fields):
    return client.post("/events/new/", {"name": "Friday", "rounds": 3, "suits": 1} | fields)


def first_words(response):
    content = response.text.partition("<main")[2]
    return re.search(
        r"<p class=\"message(?![^>]*hidden)[^>]*>([^<]*)", content.partition("<h1")[0]
    )[1]


@pytest.mark.parametrize(("plays", "entered"), [("on", 1), ("off", 0), (" OFF ", 0)])
def test_a_guest_hosts_an_event_and_need_not_race(client, plays, entered):
    response = create(client, plays=plays, format="Sprint", undo="none", host_name=" Ms  Li")
    event = Event.objects.get()
    assert response.url == f"/events/{event.key}/"
    assert (event.rounds, event.format, event.undo_rule) == (3, "sprint", "none")
    assert (event.entrants.count(), event.host.name) == (entered, "Ms Li")
    assert "You are the host" in client.get(response.url).text


@pytest.mark.parametrize(
    ("typed", "stored"),
    [
        ("  Friday \t night\n", "Friday night"),
        ("Cafe\u0301 & <b>Cards</b>", "Caf\u00e9 & <b>Cards</b>"),
        ("\u202eQuiz\u00a0night\u200e\x00", "Quiz night"),
        ("\U0001f469\u200d\U0001f4bb cup", "\U0001f469\u200d\U0001f4bb cup"),
    ],
)
def test_an_events_name_is_tidied_and_stays_text(client, typed, stored):
    url = create(client, name=typed).url
    assert Event.objects.get().name == stored
    for page in (url, f"{url}projector/", "/events/"):
        assert "<b>Cards" not in client.get(page).text


@pytest.mark.parametrize(
    ("fields", "reason"),
    [
        ({"name": " \u200b "}, "Give it a name"),
        ({"name": "x" * 61}, "60 characters at most"),
        ({"host_name": "Guest 1"}, "would look like a guest"),
        ({"rounds": 21}, "from 1 to 20 rounds"),
        ({"rounds": "three"}, "from 1 to 20 rounds"),
        ({"break_seconds": 1}, "from 5 to 3600 seconds"),
        ({"plays": "maybe"}, "must be one of: on, off"),
        ({"starts_at": "2020-01-01T19:00"}, "That time has passed"),
        ({"starts_at": "9999-12-31T23:59", "zone": "America/New_York"}, "a year from now"),
        ({"starts_at": "2020-01-01T19:00", "zone": "../etc"}, "does not know your time zone"),
        ({"weekly": "on"}, "Only a club’s event can repeat"),
    ],
)
def test_a_plan_that_cannot_work_is_refused_with_its_cause(client, fields, reason):
    response = create(client, **fields)
    assert response.status_code == 400
    assert reason in response.text
    assert not Event.objects.exists()


def test_the_start_is_read_in_the_hosts_time_zone_and_shown_to_them_again(client):
    day = (timezone.now() + timedelta(days=3)).date()
    url = create(client, starts_at=f"{day}T19:30", zone="Asia/Kolkata").url
    assert Event.objects.get().next_at == datetime(day.year, day.month, day.day, 14, tzinfo=UTC)
    assert f'value="{day}T19:30"' in client.get(f"{url}edit/").text


def test_the_host_changes_the_plan_between_rounds(client):
    ada = member("Ada")
    event = play_round(event_of(ada, ada), ada)
    client.force_login(ada.user)
    plan = {"name": "Harder", "suits": 2, "rounds": 1}
    assert client.post(f"/events/{event.key}/edit/", plan).status_code == 409
    assert client.post(f"/events/{event.key}/edit/", plan | {"rounds": 2}).status_code == 302
    assert (evening.start(event).suits, event.name) == (2, "Harder")


@pytest.mark.parametrize(
    "form", ["start", "hold", "add-round", "stop-round", "remove", "end", "edit"]
)
def test_only_the_host_runs_it(client, form):
    url = create(Client()).url
    client.post(f"{url}join/")
    assert client.post(f"{url}{form}/").status_code == 403


def test_a_second_press_of_start_starts_nothing_more(client):
    url = create(client, plays="off").url
    assert "Nobody has joined" in client.post(f"{url}start/").text
    Client().post(f"{url}join/")
    with evening.known_deal():
        assert [client.post(f"{url}start/").url for _ in range(2)] == [url, url]
    assert Event.objects.get().rounds_started == 1


def test_two_guests_cannot_take_one_name_and_either_can_change_theirs():
    event, first, second = event_of(member("Host")), Client(), Client()
    join = f"/events/{event.key}/join/"
    first.post(join, {"name": "  Zoë   B "})
    refused = second.post(join, {"name": "ZOE\u0308 b"})
    assert (refused.status_code, first_words(refused)[:21]) == (409, "Someone in your event")
    second.post(join, {"name": "Zoë C"})
    first.post(join, {"name": "Zoë A"})
    assert [name for _, name, _ in table(event)] == ["Zoë A", "Zoë C"]


def test_an_entrants_name_cannot_be_copied_on_the_account_page_until_the_event_is_over(client):
    event = event_of(host := member("Host"), *guests("Zoë"))
    client.post(f"/events/{event.key}/join/", {"name": "Bob"})
    assert "Someone in your event" in client.post("/accounts/", {"name": "zoë"}).text
    assert [name for _, name, _ in table(event)] == ["Zoë", "Bob"]
    hosting.end(event.pk, host)
    assert client.post("/accounts/", {"name": "zoë"}).status_code == 302


def test_a_guest_gets_a_number_when_a_member_of_that_name_joins():
    event = event_of(member("Host"), *guests("Zoë"), member("zoë"))
    assert [name for _, name, _ in table(event)] == ["Zoë (2)", "zoë"]


def test_guests_who_were_given_one_name_are_told_apart():
    event = event_of(member("Host"), *guests("Guest 1000", "Guest 1000"))
    assert len({name for _, name, _ in table(event)}) == 2


def test_a_full_or_ended_event_says_so_at_the_top(client):
    host, *crowd = guests(*(f"Player {n}" for n in range(201)))
    event = event_of(host)
    event.entrants.bulk_create(event.entrants.model(event=event, player=each) for each in crowd)
    url = event.get_absolute_url()
    refused = client.post(f"{url}join/")
    assert refused.status_code == 409
    for response in (refused, client.get(url)):
        assert first_words(response).startswith("This event is full")
    entrants.leave(event.pk, crowd[0])
    assert client.post(f"{url}join/").status_code == 302

    hosting.end(event.pk, host)
    refused = Client().post(f"{url}join/")
    assert refused.status_code == 409
    for response in (refused, client.get(url)):
        assert first_words(response).startswith("This event has ended")


@pytest.mark.parametrize(
    "typed",
    [
        "K7M2X",
        " k7m 2x\n",
        "k7-m2.x",
        "\uff2b\uff17\uff2d\uff12\uff38",
        "\u043a7\u043c2\u0445",
        "LINK",
    ],
)
def test_the_box_for_a_races_code_takes_an_events(client, typed):
    event = event_of(member("Host"))
    Event.objects.update(code="K7M2X")
    typed = typed.replace("LINK", f"Come! https://example.org/events/{event.key}/projector/")
    assert client.post("/races/find/", {"code": typed}).url == event.get_absolute_url()


def test_a_wrong_code_is_kept_in_the_box_with_the_reason(client):
    response = client.post("/races/find/", {"code": "k7m2z"})
    assert response.status_code == 404
    assert "No event has that code" in response.text
    assert 'value="k7m2z"' in response.text


def test_results_stay_at_the_link_and_download_with_names_as_text(client):
    host, *players = guests("Host", "-A1", "007", "Zoë O'Neil")
    event = event_of(host, *players, rounds=2, name='Fête; "2"')
    play_round(event, *players)
    play_round(event, players[0], players[2])
    assert "Zoë O&#x27;Neil" in client.get(event.get_absolute_url()).text

    response = client.get(f"/events/{event.key}/results.csv")
    assert response["Content-Disposition"] == "attachment; filename*=utf-8''f%C3%AAte-2.csv"
    header, *rows = csv.reader(response.content.decode("utf-8-sig").splitlines())
    assert header[:6] == ["place", "name", "points", "wins", "round 1 place", "round 1 points"]
    assert rows == [
        ["1", "'-A1", "11", "2", "1", "6", "1", "5"],
        ["2", "Zoë O'Neil", "3", "0", "3", "1", "2", "2"],
        ["3", "'007", "3", "0", "2", "3", "", "0"],
    ]


def test_a_players_coming_events_have_the_live_one_first():
    ada, bob = member("Ada"), member("Bob")
    soon = timezone.now() + timedelta(hours=1)
    later = event_of(bob, ada, name="Later", starts_at=soon + timedelta(days=1))
    hosted = event_of(ada, name="Hosted", starts_at=soon)
    live = event_of(bob, ada, name="Live")
    evening.start(live)
    event_of(bob, name="Another’s")
    hosting.end(event_of(bob, ada, name="Ended").pk, bob)
    coming = [(each, each.is_in) for each in selectors.coming_events(ada)]
    assert coming == [(live, True), (hosted, False), (later, True)]


def test_pages_take_no_more_queries_for_more_players(client, django_assert_max_num_queries):
    host, *players = guests(*(f"Player {n}" for n in range(31)))
    event = play_round(event_of(host, *players, rounds=1), *players[:3])
    for path in ("", "projector/", "results.csv"):
        with django_assert_max_num_queries(8):
            assert client.get(f"/events/{fresh(event).key}/{path}").status_code == 200
