"""The table in docs/events.md: every page and form of an event or a club, for every viewer."""

import pytest
from django.test import Client
from django.urls import get_resolver

from games.events import entrants
from games.events.clubs import members
from games.events.live.snapshot import read_snapshot
from games.play import access
from games.play.models import Game
from tests.events import evening
from tests.events.evening import event_of, fresh, play_round
from tests.support.factories import member

pytestmark = pytest.mark.usefixtures("db")

EVENT_PAGES = ["", "projector/", "results.csv"]
EVENT_FORMS = ["join/", "leave/"]
HOST_FORMS = ["edit/", "start/", "hold/", "add-round/", "stop-round/", "remove/", "end/"]
CLUB_PAGES = ["", "members/"]
CLUB_FORMS = ["leave/", "remove/", "hand-over/", "renew/", "rename/", "season/"]
SECRET = "Secret Society"


def client_of(player):
    client = Client()
    if player:
        client.force_login(player.user)
    return client


def test_these_tests_know_every_address():
    routes = {str(each.pattern) for each in get_resolver("games.events.urls").url_patterns}
    known = {f"events/<slug:key>/{path}" for path in EVENT_PAGES + EVENT_FORMS + HOST_FORMS}
    known |= {f"clubs/<slug:key>/{path}" for path in CLUB_PAGES + CLUB_FORMS}
    known |= {"events/", "events/new/", "clubs/new/", "clubs/join/<slug:invitation>/"}
    known |= {"join/", "races/find/"}
    assert routes == known


def test_only_members_see_anything_of_a_club():
    ada, bob, former = map(member, ["Ada", "Bob", "Former"])
    club = members.create(ada, SECRET)
    for player in (bob, former):
        members.join(club.invitation, player)
    event = play_round(event_of(ada, ada, former, club=club, name=SECRET), former, ada)
    race = evening.start(event)
    members.remove(club.pk, ada, former.key)
    at_event, at_club = event.get_absolute_url(), club.get_absolute_url()
    pages = [at_event + path for path in EVENT_PAGES] + [at_club + path for path in CLUB_PAGES]
    pages += [f"/events/new/?club={club.key}", race.get_absolute_url()]
    first = ada.games.earliest("pk").get_absolute_url()
    pages += [first + path for path in ("", "replay/", "result/", "challenge/")]
    forms = [at_event + path for path in EVENT_FORMS + HOST_FORMS]
    forms += [at_club + path for path in CLUB_FORMS]
    forms.append(f"{race.get_absolute_url()}join/")
    nearby = ["/", "/events/", "/races/new/", "/watch/"]
    nearby += [f"/players/{ada.key}/", *(game.get_absolute_url() for game in Game.objects.all())]

    assert {client_of(bob).get(page).status_code for page in pages} == {200}
    assert read_snapshot(event.pk).admits(bob.pk)
    for outsider in (None, member("Stranger"), former):
        client = client_of(outsider)
        refused = [*map(client.get, pages), *(client.post(form, follow=True) for form in forms)]
        refused.append(client.post("/races/find/", {"code": event.code}))
        assert {response.status_code for response in refused} == {404}
        for response in [*refused, *(client.get(path, follow=True) for path in nearby)]:
            assert SECRET not in response.text
        for path in nearby:
            assert event.key not in client.get(path, follow=True).text
        assert not read_snapshot(event.pk).admits(outsider and outsider.pk)


def test_a_clubs_games_are_shown_in_its_break_and_stay_with_their_racers_when_it_is_gone():
    ada, bob, cat = map(member, ["Ada", "Bob", "Cat"])
    club = members.create(ada, SECRET)
    for player in (bob, cat):
        members.join(club.invitation, player)
    event = play_round(event_of(ada, ada, bob, club=club), ada, bob)
    pairs = [(viewer, ada.games.get()) for viewer in (None, ada, bob, cat)]
    assert read_snapshot(event.pk).message.replay.name == "Ada"
    assert access.with_tables(pairs) == pairs[1:]
    for player in (cat, bob, ada):
        members.leave(club.pk, player)
    assert access.with_tables(pairs) == pairs[1:3]


def test_any_other_event_is_open_to_whoever_has_its_link_and_to_nobody_else(client):
    ada = member("Ada")
    event = play_round(event_of(ada, ada, name=SECRET), ada)
    assert {client.get(event.get_absolute_url() + path).status_code for path in EVENT_PAGES} == {
        200
    }
    game = ada.games.get().get_absolute_url()
    for path in ("/", "/events/", "/watch/", f"/players/{ada.key}/", game, f"{game}replay/"):
        page = client.get(path)
        assert page.status_code == 200
        assert event.key not in page.text
        assert SECRET not in page.text


def test_the_replay_is_of_the_best_who_lets_others_watch_and_there_is_none_in_a_round():
    host, ada, bob, cat = map(member, ["Host", "Ada", "Bob", "Cat"])
    ada.watchable = False
    ada.save()
    event = play_round(event_of(host, ada, bob, cat), ada, bob, cat)
    replay = read_snapshot(event.pk).message.replay
    assert (replay.name, replay.place) == ("Bob", 2)
    entrants.remove(event.pk, host, event.entrants.get(player=bob).pk)
    assert read_snapshot(event.pk).message.replay.name == "Cat"
    evening.start(event)
    assert read_snapshot(fresh(event).pk).message.replay is None
