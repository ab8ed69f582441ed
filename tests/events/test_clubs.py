"""Clubs: invitations, the owner's powers, the daily board, weekly events and seasons."""

from datetime import datetime, timedelta
from unittest.mock import patch
from zoneinfo import ZoneInfo

import pytest
from django.test import Client
from django.utils import timezone

from games.dailies import days
from games.dailies.models import Daily
from games.events import hosting, sweeps
from games.events.clubs import daily_board, members, seasons
from games.events.models import Club, Event
from tests.events import evening
from tests.events.evening import event_of, fresh, play_round
from tests.support import factories
from tests.support.factories import member

pytestmark = pytest.mark.usefixtures("db")


def signed_in(player):
    client = Client()
    client.force_login(player.user)
    return client


@pytest.fixture
def people():
    return [member(name) for name in ("Ada", "Bob", "Cat")]


@pytest.fixture
def club(people):
    club = members.create(people[0], "Office")
    for player in people[1:]:
        members.join(club.invitation, player)
    return club


def invitation(club):
    return f"/clubs/join/{fresh(club).invitation}/"


def season(club, number=1):
    return [(each.who.name, each.points) for each in seasons.table(club, number)]


def test_a_member_makes_a_club_and_others_join_by_its_link(client):
    ada, bob = signed_in(member("Ada")), signed_in(member("Bob"))
    url = ada.post("/clubs/new/", {"name": " The  <Office> "}).url
    club = Club.objects.get(name="The <Office>")
    assert invitation(club) in ada.get(url).text
    assert "Join <bdi>The &lt;Office&gt;</bdi>" in bob.get(invitation(club)).text
    assert [bob.post(invitation(club)).url for _ in range(2)] == [url, url]
    assert club.members.count() == 2

    assert "Sign up" in client.get(invitation(club)).text
    for path in (invitation(club), "/clubs/new/"):
        assert "needs an account" in client.post(path, {"name": "Mine"}).text


def test_one_who_is_removed_needs_a_renewed_link_and_the_old_one_is_dead(club, people):
    ada, bob = map(signed_in, people[:2])
    event, old = event_of(people[1], *people, club=club), invitation(club)
    ada.post(f"/clubs/{club.key}/remove/", {"member": people[1].key})
    assert bob.post(old).status_code == 403
    assert (fresh(event).host, evening.start(event).racers.count()) == (None, 2)

    ada.post(f"/clubs/{club.key}/renew/")
    assert bob.get(old).status_code == bob.post(old).status_code == 404
    assert bob.post(invitation(club)).status_code == 302


def test_the_owner_hands_the_club_over_and_with_it_every_power(club, people):
    ada, bob = map(signed_in, people[:2])
    event = event_of(people[2], *people, club=club)
    ada.post(f"/clubs/{club.key}/hand-over/", {"member": people[1].key})
    fields = {"member": people[2].key, "name": "Mine"}
    for form in ("remove", "hand-over", "renew", "rename", "season"):
        assert ada.post(f"/clubs/{club.key}/{form}/", fields).status_code == 403
    assert ada.post(f"/events/{event.key}/end/").status_code == 403
    assert bob.post(f"/events/{event.key}/end/").status_code == 302


def test_a_full_club_says_so(club, monkeypatch):
    monkeypatch.setattr(members, "MOST_MEMBERS", 3)
    assert "This club is full" in signed_in(member("Dan")).post(invitation(club)).text


def test_the_daily_board_has_the_members_alone_fastest_first(club, people):
    ada, bob, cat = people
    deal = factories.game().deal
    daily = Daily.objects.create(day=days.today(), suits=1, deal=deal)
    for player, ms in ((ada, 400_000), (bob, 300_000), (cat, None), (member("Stranger"), 200_000)):
        game = factories.game(player, deal, mode="daily", ranked=True)
        daily.attempts.create(player=player, game=game, listed=True, counts=bool(ms), ms=ms)
    board = daily_board.board(club, days.today(), 1)
    assert [(line.place, line.player) for line in board] == [(1, bob), (2, ada), (None, cat)]
    page = signed_in(ada).get(club.get_absolute_url()).text
    assert "In play" in page
    assert "Stranger" not in page


def test_a_season_adds_up_the_clubs_events_until_the_owner_begins_another(club, people):
    ada, bob, cat = people
    play_round(event_of(ada, *people, club=club, rounds=1), ada, bob, cat)
    play_round(event_of(ada, *people, club=club, rounds=1), bob, ada)
    play_round(event_of(ada, *people, rounds=1), cat)
    members.leave(club.pk, cat)
    assert season(club) == [("Bob", 8), ("Ada", 8), ("Cat", 1)]

    seasons.begin_next(club.pk, ada)
    play_round(event_of(bob, bob, club=fresh(club), rounds=1), bob)
    assert (season(club, 2), len(season(club, 1))) == ([("Bob", 4)], 3)
    assert "Cat" in signed_in(ada).get(club.get_absolute_url(), {"season": 1}).text


def test_a_weekly_event_comes_again_once_at_the_same_hour_across_summer_time(club, people):
    berlin = ZoneInfo("Europe/Berlin")
    before = datetime(2027, 3, 25, 19, tzinfo=berlin)
    plan = {"club": club, "weekly": True, "starts_at": before, "zone": berlin.key, "rounds": 1}
    event = event_of(people[0], *people, **plan)
    with patch.object(timezone, "now", lambda: before + timedelta(hours=1)):
        hosting.end(event.pk, people[0])
        hosting.end(event.pk, people[0])
    following = Event.objects.get(ended_at=None)
    assert following.next_at == datetime(2027, 4, 1, 19, tzinfo=berlin)
    assert (following.weekly, following.terms, following.name) == (True, event.terms, "Friday")
    assert not fresh(event).weekly


def test_a_week_that_nobody_came_to_moves_the_event_on(club, people):
    missed = timezone.now() - timedelta(hours=7)
    event = event_of(people[0], people[0], club=club, weekly=True, starts_at=missed)
    sweeps.clear_away()
    assert fresh(event).next_at == missed + timedelta(weeks=1)
    assert (Event.objects.count(), event.entrants.count()) == (1, 0)


@pytest.mark.parametrize("query", [{"day": "soon"}, {"suits": 3}, {"season": 0}])
def test_a_bad_query_is_refused(club, people, query):
    assert signed_in(people[0]).get(club.get_absolute_url(), query).status_code == 400
