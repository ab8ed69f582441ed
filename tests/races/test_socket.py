import json
import re

import pytest

from games.play.clock import now_ms
from games.races.models import Race
from tests.races.racing import LINE, column, gather, listen, start_now, until_phase, until_race
from tests.support.server import Server, prepared

CARD = re.compile(r'"[A2-9TJQK][SHDC]"')


def test_a_race_runs_from_its_lobby_to_its_places(site):
    key, (ada, bob) = gather(site)
    ada_hears, bob_hears = listen(ada, key), listen(bob, key)
    first = ada_hears.receive()
    assert (first["type"], first["phase"], first["you"]) == ("race", "lobby", None)

    assert ada.create(f"/races/{key}/start/") == key
    counting = until_race(ada_hears, lambda race: race["phase"] != "lobby")
    assert counting["you"] == counting["racers"][0]["game"]
    ada_table, bob_table = (
        visitor.table(game)
        for visitor, game in zip((ada, bob), column(counting, "game"), strict=True)
    )
    assert now_ms() >= Race.objects.get(key=key).starts_ms
    assert ada_table.state["columns"] == bob_table.state["columns"]
    assert until_phase(bob_hears, "running")["you"] == counting["racers"][1]["game"]

    ada_table.play(LINE[:10])
    seen = until_race(bob_hears, lambda race: column(race, "moves") == [10, 0])
    assert column(seen, "progress") == [ada_table.state["progress"], 0] != [0, 0]

    ada_table.play(LINE[10:])
    seen = until_race(bob_hears, lambda race: column(race, "place") == [1, None])
    assert (seen["phase"], column(seen, "progress"), column(seen, "runs")) == (
        "running",
        [100, 0],
        [8, 0],
    )

    bob_table.do("resign")
    assert column(until_phase(ada_hears, "over"), "place") == [1, 2]


def test_a_latecomer_gets_exact_numbers_and_never_a_card(site):
    key, (ada, _) = gather(site, boards="sealed")
    table = ada.table(start_now(key)[0])
    table.play(LINE[:20])  # the stored summary is still that of the first move
    stranger = listen(site.visitor(), key)
    heard = [stranger.receive()]
    assert (heard[0]["you"], heard[0]["seat"], column(heard[0], "moves")) == (None, None, [20, 0])

    assert CARD.search(json.dumps(table.state))
    table.play(LINE[20:])
    stranger.until(lambda race: heard.append(race) or race["racers"][0]["place"])
    assert not CARD.search(json.dumps(heard))


def test_the_lobby_shows_who_is_present_and_ready(site):
    key, (ada, bob) = gather(site)
    ada_hears = listen(ada, key)
    assert column(ada_hears.receive(), "online") == [True, False]
    bob_hears, _ = listen(bob, key), listen(site.visitor(), key)
    until_race(ada_hears, lambda race: all(column(race, "online")) and race["watchers"] == 1)

    bob_hears.send({"do": "ready"})
    until_race(ada_hears, lambda race: column(race, "ready") == [False, True])
    bob.post(f"/races/{key}/join/", name="Bobby")
    until_race(ada_hears, lambda race: race["racers"][1]["name"] == "Bobby")
    bob_hears.close()
    until_race(ada_hears, lambda race: column(race, "online") == [True, False])


def test_only_the_host_removes_someone_who_then_stays_out(site):
    key, (ada, bob) = gather(site)
    ada_hears, bob_hears = listen(ada, key), listen(bob, key)
    ada_seat, bob_seat = column(bob_hears.receive(), "seat")
    assert bob_hears.ask({"do": "remove", "seat": ada_seat})["code"] == "forbidden"

    ada_hears.send({"do": "remove", "seat": bob_seat})
    assert column(until_race(bob_hears, lambda race: race["seat"] is None), "seat") == [ada_seat]
    refused = bob.post(f"/races/{key}/join/")
    assert (refused.status_code, "The host removed you" in refused.text) == (403, True)


def test_racers_react_with_the_fixed_emoji_and_nothing_else(site):
    key, (ada, _) = gather(site)
    ada_hears, stranger = listen(ada, key), listen(site.visitor(), key)
    seat = ada_hears.receive()["seat"]
    stranger.receive()
    for socket, emoji, code in ((ada_hears, "hello", "malformed"), (stranger, "😮", "forbidden")):
        assert socket.ask({"do": "react", "emoji": emoji})["code"] == code
    ada_hears.send({"do": "react", "emoji": "😮"})
    reaction = stranger.until(lambda message: message["type"] != "race")
    assert reaction == {"type": "reaction", "seat": seat, "emoji": "😮"}


def test_a_bad_message_is_rejected_and_the_socket_stays_open(site):
    key, (ada, _) = gather(site)
    socket = listen(ada, key)
    for text in (
        "",
        "[]",
        '{"do":"start"}',
        '{"do":"remove","seat":-1}',
        '{"do":"ready","ready":2}',
    ):
        socket.send(text)
        assert socket.until(lambda message: message["type"] != "race")["code"] == "malformed"
    assert socket.ask({"do": "ping"}) == {"type": "pong"}


def test_an_unknown_race_closes_its_socket(site):
    assert listen(site.visitor(), "nosuchrace").close_code() == 4403


def test_a_reload_at_move_twenty_keeps_the_seat_the_table_and_the_clock(site):
    key, (ada, _) = gather(site)
    game = start_now(key)[0]
    table, before = ada.table(game), listen(ada, key)
    left = table.play(LINE[:20])
    seat = until_race(before, lambda race: column(race, "moves") == [20, 0])["seat"]
    table.close()
    before.close()

    asked = now_ms()
    race, back = listen(ada, key).receive(), ada.table(game).state
    assert (race["you"], race["seat"], race["racers"][0]["moves"]) == (game, seat, 20)
    assert back["columns"] == left["columns"]
    assert back["clock_ms"] >= asked - Race.objects.get(key=key).starts_ms


@pytest.fixture(scope="module")
def own_server(tmp_path_factory):
    with Server(prepared(tmp_path_factory.mktemp("races")), SPIDER_RATE_LIMITS="on") as server:
        yield server


@pytest.mark.slow
def test_a_race_goes_on_after_the_server_is_killed(own_server):
    key, (ada, bob) = gather(own_server)
    ada.create(f"/races/{key}/start/")
    ada_game, bob_game = column(listen(ada, key).receive(), "game")
    ada.table(ada_game).play(LINE[:30])
    own_server.kill()
    own_server.start()

    bob_hears = listen(bob, key)
    race = bob_hears.receive()
    assert (race["phase"], column(race, "moves")) == ("running", [30, 0])
    ada.table(ada_game).play(LINE[30:])
    bob.table(bob_game).do("resign")
    assert column(until_phase(bob_hears, "over"), "place") == [1, 2]


def test_reactions_are_rate_limited(own_server):
    key, (ada, _) = gather(own_server)
    socket = listen(ada, key)
    for _ in range(20):
        socket.send({"do": "react", "emoji": "😎"})
    assert socket.until(lambda message: message["type"] == "rejected")["code"] == "rate_limited"
