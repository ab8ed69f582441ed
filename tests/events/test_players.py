"""Standings stay whole when a player signs in, is banned or is deleted."""

import json

import pytest

from games.accounts import services as accounts
from games.accounts.lifecycle import deletion, download, signing_in
from games.events import entrants, hosting
from games.events.clubs import members
from games.events.models import Club, Event
from games.live.refusal import Forbidden
from tests.events import evening
from tests.events.evening import event_of, fresh, guests, play_round, sweep, table
from tests.support.factories import member

pytestmark = pytest.mark.usefixtures("db")


def test_a_guest_who_signs_in_keeps_their_points_and_their_role():
    (guest, bob), ada = guests("Visitor", "Bob"), member("Ada")
    event = play_round(event_of(guest, guest, bob), guest, bob)
    signing_in.sign_in(ada.user, guest)
    assert table(event) == [(1, "Ada", 5), (2, "Bob", 2)]
    assert fresh(event).host == ada
    assert table(play_round(event, ada, bob)) == [(1, "Ada", 10), (2, "Bob", 4)]


def test_of_two_lines_in_one_event_both_stay_and_the_better_goes_on():
    (host, guest, bob), ada = guests("Host", "Visitor", "Bob"), member("Ada")
    event = play_round(event_of(host, ada, guest, bob), guest, bob, ada)
    signing_in.sign_in(ada.user, guest)
    assert table(event) == [(1, "Ada", 6), (2, "Bob", 3), (3, "Ada", 1)]
    entrants.leave(event.pk, ada)
    entrants.join(event.pk, ada)
    assert table(play_round(event, ada, bob)) == [(1, "Ada", 11), (2, "Bob", 5), (3, "Ada", 1)]


def test_signing_in_is_no_way_back_for_one_who_was_removed():
    (host, guest), ada = guests("Host", "Visitor"), member("Ada")
    event = event_of(host, guest)
    entrants.remove(event.pk, host, event.entrants.get().pk)
    signing_in.sign_in(ada.user, guest)
    with pytest.raises(Forbidden, match="removed"):
        entrants.join(event.pk, ada)


def test_a_host_who_is_deleted_in_a_round_keeps_a_line_and_holds_nobody_up():
    ada, bob = member("Ada"), member("Bob")
    event = play_round(event_of(ada, ada, bob), ada, bob)
    race = evening.start(event)
    deletion.delete(ada)
    evening.racing.run(race, bob, [*evening.LINE[:5], "resign"])
    assert (sweep(event).phase, event.host) == ("break", None)
    assert table(event) == [(1, "Bob", 6), (2, "Deleted player", 5)]
    assert evening.start(event).racers.count() == 1


def test_a_banned_player_keeps_their_points_and_races_and_hosts_no_more():
    ada, bob = member("Ada"), member("Bob")
    event = play_round(event_of(ada, ada, bob), ada, bob)
    accounts.set_banned(ada, True)
    with pytest.raises(Forbidden):
        hosting.end(event.pk, ada)
    assert table(play_round(event, bob)) == [(1, "Bob", 6), (2, "Ada", 5)]
    assert ada.games.count() == 1


def test_a_lobby_whose_host_is_deleted_starts_by_itself():
    ada = member("Ada")
    event = event_of(ada, *guests("Bob", "Cat"))
    deletion.delete(ada)
    assert fresh(event).next_at


@pytest.mark.parametrize("go", [deletion.delete, lambda player: accounts.set_banned(player, True)])
def test_a_club_passes_to_its_oldest_member_when_the_owner_goes(go):
    ada, bob, cat = map(member, ["Ada", "Bob", "Cat"])
    club = members.create(ada, "Office")
    for player in (bob, cat):
        members.join(club.invitation, player)
    go(ada)
    assert Club.objects.get().owner == bob


def test_the_last_member_takes_the_club_and_its_events_along():
    ada = member("Ada")
    play_round(event_of(ada, ada, club=members.create(ada, "Office")), ada)
    deletion.delete(ada)
    assert not Club.objects.exists()
    assert not Event.objects.exists()


def test_the_download_has_a_players_events_and_clubs():
    ada = member("Ada")
    event = play_round(event_of(ada, ada, rounds=1, club=members.create(ada, "Office")), ada)
    data = json.loads(b"".join(download.export(ada)))
    assert [(each["event__key"], each["place"]) for each in data["events"]] == [(event.key, 1)]
    assert [each["club__name"] for each in data["clubs"]] == ["Office"]
