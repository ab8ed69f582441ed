"""The game socket, against a real server."""

from datetime import timedelta

import pytest
from django.utils import timezone
from websockets.exceptions import InvalidStatus
from websockets.frames import Frame, Opcode

from games.play.models import Action, Game
from games.play.stored.verification import faults
from tests.cards import RULE_CASES, WON_GAMES, won_game
from tests.support.services import wait_until

LINE = won_game()["moves"]


@pytest.fixture
def ada(site):
    return site.visitor()


@pytest.fixture
def key(ada):
    return ada.new_game(deal=617)


def table_of(state):
    return {name: state[name] for name in ("seq", "columns", "stock", "runs", "moves")}


@pytest.mark.slow
def test_every_recorded_game_is_won_and_stored(ada):
    for case in WON_GAMES:
        key = ada.new_game(case["suits"], deal=case["number"])
        state = ada.table(key).play(case["moves"])
        game = Game.objects.get(key=key)
        assert (state["status"], state["score"]) == ("won", 1300 - len(case["moves"]))
        assert (game.status, game.score, faults(game)) == ("won", state["score"], [])


def test_every_rule_case_gives_its_table(ada):
    for case in RULE_CASES:
        state = ada.table(ada.new_game(case["suits"], cards=case["cards"])).play(case["moves"])
        state["legal"].sort()
        state["columns"] = [{"down": c["down"], "up": c["up"]} for c in state["columns"]]
        assert {name: state[name] for name in case["expect"]} == case["expect"], case["name"]


BAD_MESSAGES = [
    ({"do": "move", "seq": 0, "from": 0, "to": 0, "count": 1}, "illegal"),
    ({"do": "move", "seq": 0, "from": 0, "to": 1, "count": 10**15}, "illegal"),
    ({"do": "undo", "seq": 0}, "illegal"),
    ({"do": "redo", "seq": 0}, "illegal"),
    ({"do": "deal", "seq": 1}, "stale"),
    ({"do": "move", "seq": 0, "from": -1, "to": 0, "count": 1}, "malformed"),
    ({"do": "move", "seq": 0, "from": 0, "to": 10, "count": 1}, "malformed"),
    ({"do": "move", "seq": 0, "from": 0, "to": 1}, "malformed"),
    ({"do": "deal", "seq": "0"}, "malformed"),
    ({"do": "deal"}, "malformed"),
    ({"do": "expire", "seq": 0}, "malformed"),
    ("deal", "malformed"),
    ("[]", "malformed"),
    ('{"do":"deal","x":' + "[" * 4000, "malformed"),
    (b'{"do":"deal","seq":0}', "malformed"),
]


def test_a_bad_message_is_rejected_with_its_cause_and_changes_nothing(ada, key):
    table = ada.table(key)
    opening = table.state
    for message, code in BAD_MESSAGES:
        answer = table.next_after(message)
        assert (answer["type"], answer["code"], answer["state"]) == ("rejected", code, opening)
        assert answer["message"]
    assert not Action.objects.exists()
    assert table.do("deal")["seq"] == 1


def test_dealing_onto_an_empty_column_is_refused_and_costs_no_move(ada):
    case = next(case for case in RULE_CASES if "forbids the deal" in case["name"])
    table = ada.table(ada.new_game(cards=case["cards"]))
    table.play(case["moves"])
    answer = table.do("deal")
    assert (answer["code"], answer["state"]["moves"]) == ("empty_column", len(case["moves"]))


def test_an_action_whose_answer_was_lost_applies_once(ada, key):
    table = ada.table(key)
    table.send(request := table.request("deal"))
    table.close()
    wait_until(Action.objects.exists)
    answer = ada.table(key).ask(request)
    assert (answer["code"], answer["state"]["stock"]) == ("stale", 4)


def test_a_won_game_is_final(ada, key):
    table = ada.table(key)
    table.play(LINE[:-1])
    table.ask(last := table.request(LINE[-1]))
    assert table.do("undo")["code"] == "finished"
    assert ada.table(key).ask(last)["code"] == "stale"
    assert (Game.objects.get().status, Action.objects.count()) == ("won", len(LINE))


def test_two_tabs_converge(ada, key):
    first, second = ada.table(key), ada.table(key)
    first.play(LINE[:5])
    second.until(lambda state: state["seq"] == 5)
    second.play(["undo", "redo", LINE[5]])
    assert table_of(first.until(lambda state: state["seq"] == 8)) == table_of(second.state)


def test_of_two_tabs_that_play_at_once_one_wins(ada, key):
    first, second = ada.table(key), ada.table(key)
    first.send(first.request("deal"))
    second.send(second.request(LINE[0]))
    answers = []
    for tab in (first, second):
        tab.send({"do": "ping"})
        tab.until(lambda message: answers.append(message) or message["type"] == "pong")
    assert [answer["code"] for answer in answers if answer["type"] == "rejected"] == ["stale"]
    assert table_of(first.state) == table_of(second.state)
    assert Action.objects.count() == 1


def test_a_game_resumes_on_another_device_with_its_undo_history(site, ada, key):
    state = ada.table(key).play([*LINE[:20], "undo"])
    ada.sign_up("ada")
    table = site.visitor().sign_in("ada").table(key)
    assert table_of(table.state) == table_of(state)
    assert table.play(["redo", *LINE[20:]])["status"] == "won"


def test_a_spectator_follows_the_game_and_cannot_play(site, ada, key):
    watcher = site.visitor().table(key)
    state = ada.table(key).play(LINE[:10])
    assert watcher.until(lambda seen: seen["seq"] == 10) == state
    assert watcher.do("undo")["code"] == "forbidden"
    assert Action.objects.count() == 10


def test_an_unknown_game_or_socket_is_closed(ada):
    assert ada.socket("/ws/games/nothing/").close_code() == 4403
    assert ada.socket("/ws/nothing/").close_code() == 4403
    assert ada.socket("/").close_code() == 4403


@pytest.mark.parametrize("origin", ["http://example.org", "http://127.0.0.1:1", "null"])
def test_a_page_from_another_origin_cannot_open_a_socket(site, ada, key, origin):
    with pytest.raises(InvalidStatus, match="403"):
        ada.socket(f"/ws/games/{key}/", origin=origin)
    assert ada.socket(f"/ws/games/{key}/", origin=site.url).receive()["type"] == "state"


def test_a_solo_clock_runs_from_the_first_move(ada, key):
    table = ada.table(key)
    still = {"type": "clock", "clock_ms": 0, "ticking": False, "paused": False}
    assert table.ask({"do": "resume"}) == still
    assert table.do("deal")["ticking"]
    wait_until(lambda: table.ask({"do": "resume"})["clock_ms"] > 50)


def test_an_answer_names_its_request_and_nothing_else_does(ada, key):
    first, second = ada.table(key), ada.table(key)
    requests = [
        {"do": "hint", "seq": 0},
        {"do": "deal", "seq": 0},
        {"do": "deal", "seq": 0},
        {"do": "dance"},
        {"do": "move", "from": -1},
        {"do": "ping"},
        {"do": "pause"},
    ]
    for name, request in zip([0, 1, 'a "b"', 3, 4, 5, 6], requests, strict=True):
        first.send(request | {"id": name})
        assert first.until(lambda message: message["type"] != "saving")["id"] == name
    assert "id" not in second.receive()
    assert "id" not in first.next_after({"do": "ping"})


def test_a_stale_request_is_told_which_action_took_its_place(ada, key):
    table = ada.table(key)
    table.do(LINE[0])
    assert table.ask({"do": "deal", "seq": 0})["played"] == list(LINE[0])
    table.do("undo")
    assert [table.ask({"do": "deal", "seq": seq})["played"] for seq in (0, 1)] == [None, "undo"]


def test_a_game_with_a_start_time_shows_no_card_before_it(ada, key):
    Game.objects.update(mode="race", starts_at=timezone.now() + timedelta(hours=1))
    answer = ada.socket(f"/ws/games/{key}/").next_after({"do": "deal", "seq": 0})
    assert (answer["code"], answer["state"]) == ("not_started", None)

    Game.objects.update(starts_at=(start := timezone.now() + timedelta(seconds=1)))
    table = ada.table(key)
    assert timezone.now() >= start
    assert table.ask({"do": "pause"})["ticking"]


def test_a_game_is_lost_at_its_deadline(ada, key):
    now = timezone.now()
    Game.objects.update(mode="race", starts_at=now, deadline=now + timedelta(seconds=1))
    table = ada.socket(f"/ws/games/{key}/")
    assert table.until(lambda state: state["status"] == "lost")["clock_ms"] == 1000
    assert table.do("deal")["code"] == "finished"
    assert faults(Game.objects.get()) == []


def test_a_message_may_come_in_fragments_or_several_at_once(ada, key):
    def next_seq():
        return table.until(lambda message: message["type"] != "saving")["seq"]

    table = ada.table(key)
    table.connection.send(['{"do":"deal",', '"seq":0}'])
    frames = [Frame(Opcode.TEXT, b'{"do":"deal","seq":%d}' % seq) for seq in (1, 2, 3)]
    stream = b"".join(frame.serialize(mask=True) for frame in frames)
    table.connection.socket.sendall(stream[:-9])
    assert [next_seq() for _ in range(3)] == [1, 2, 3]
    table.connection.socket.sendall(stream[-9:])
    assert next_seq() == 4
    assert table.next_after('{"do":"déal"}')["code"] == "malformed"
