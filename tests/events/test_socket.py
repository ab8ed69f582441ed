"""The event socket, on a real server."""

from games.events.models import Club, Event
from tests.events.evening import listen, until_event


def host_event(host, **fields):
    plan = {"name": "Friday", "rounds": 2, "plays": "off", "suits": 1, "format": "sprint"}
    return host.create("/events/new/", **plan | fields)


def test_the_socket_follows_an_event_from_its_lobby_to_its_end(site):
    host, ada, bob = (site.visitor() for _ in range(3))
    key = host_event(host, rounds=1)
    screen = listen(site.visitor(), key)
    lobby = {"phase": "lobby", "round": 0, "race": None, "you": None, "standings": []}
    assert lobby.items() <= screen.receive().items()

    for visitor, name in ((ada, "Ada"), (bob, "Bob")):
        assert visitor.create(f"/events/{key}/join/", name=name) == key
    news = until_event(screen, playing=2)
    assert news["standings"] == [{"name": each, "points": 0, "place": 1} for each in ("Ada", "Bob")]
    assert news["entrants"] is None
    assert len(until_event(listen(host, key))["entrants"]) == 2

    phone = listen(ada, key)
    host.create(f"/events/{key}/start/")
    own, shown = (until_event(each, phase="round", round=1) for each in (phone, screen))
    assert (shown["race"], shown["you"], shown["replay"]) == (own["race"], None, None)
    ada.table(own["you"]).do("deal")
    host.create(f"/events/{key}/stop-round/")
    assert until_event(phone, phase="over")["standings"] == [
        {"name": "Ada", "points": 4, "place": 1},
        {"name": "Bob", "points": 0, "place": 2},
    ]
    assert until_event(screen, phase="over")["replay"]["game"] == own["you"]


def test_one_who_is_removed_is_told(site):
    host, ada = site.visitor(), site.visitor()
    key = host_event(host)
    ada.create(f"/events/{key}/join/")
    phone = listen(ada, key)
    host.create(f"/events/{key}/remove/", entrant=until_event(listen(host, key))["entrants"][0])
    assert until_event(phone, status="removed")["standings"] == []


def test_a_member_who_is_removed_from_a_club_stops_hearing_its_events(site):
    ada, bob = site.visitor().sign_up("ada"), site.visitor().sign_up("bob")
    club = Club.objects.get(key=ada.create("/clubs/new/", name="Office"))
    bob.post(f"/clubs/join/{club.invitation}/")
    coming, ended = (host_event(ada, club=club.key) for _ in range(2))
    ada.create(f"/events/{ended}/end/")
    ada.create(f"/events/{coming}/join/")
    ada.create(f"/events/{coming}/start/")
    sockets = [listen(bob, key) for key in (coming, ended)]
    race, _ = (until_event(socket)["race"] for socket in sockets)
    assert bob.socket(f"/ws/races/{race}/").receive()["count"] == 1
    ada.post(f"/clubs/{club.key}/remove/", member=club.members.get(name="bob").key)
    assert [socket.close_code() for socket in sockets] == [4000, 4000]
    assert listen(bob, coming).close_code() == 4403
    assert bob.socket(f"/ws/races/{race}/").close_code() == 4403


def test_a_change_whose_word_was_lost_is_found(site):
    key = host_event(site.visitor())
    screen = listen(site.visitor(), key)
    until_event(screen, rounds=2)
    Event.objects.update(rounds=7, version=100)
    until_event(screen, rounds=7)


def test_an_unknown_event_is_refused(site):
    assert listen(site.visitor(), "nosuchevent").close_code() == 4403
