"""The stated limits, on a server with its default settings."""

import socket

import pytest
from websockets.exceptions import ConnectionClosed
from websockets.frames import Frame, Opcode

from games.accounts.sockets import SOCKETS_A_PLAYER
from games.live.consumer import MESSAGE_BURST
from games.play.live.seat import MOST_ACTIONS
from games.play.models import Game
from tests.support import factories
from tests.support.crowd import Crowd
from tests.support.server import Server, prepared

MEGABYTE = 2**20


@pytest.fixture(scope="module")
def limited(tmp_path_factory):
    with Server(prepared(tmp_path_factory.mktemp("limited")), SPIDER_RATE_LIMITS="") as server:
        yield server
    assert "Traceback" not in server.log()


def new_table(server):
    visitor = server.visitor()
    return visitor.table(visitor.new_game(deal=617))


def test_a_frame_over_4_kb_closes_the_socket(limited):
    table = new_table(limited)
    assert table.next_after(" " * 4096)["code"] == "malformed"
    table.send(" " * 4097)
    assert table.close_code() == 1009


def test_a_client_in_a_hurry_is_told_to_slow_down_and_then_cut_off(limited):
    table, answers = new_table(limited), []
    with pytest.raises(ConnectionClosed) as closed:  # noqa: PT012
        for _ in range(50 * MESSAGE_BURST):
            answers.append(table.ask({"do": "ping"}).get("code"))
    assert answers[:MESSAGE_BURST] == [None] * MESSAGE_BURST
    assert "rate_limited" in answers
    assert (closed.value.rcvd.code, closed.value.rcvd.reason) == (4429, "Too many messages.")


def test_a_players_sockets_share_one_limit_which_reconnecting_does_not_refill(limited):
    ada, answered = limited.visitor(), 0
    key = ada.new_game(deal=617)
    with pytest.raises((ConnectionClosed, AssertionError)):  # noqa: PT012
        for _ in range(50):
            table = ada.table(key)
            for _ in range(MESSAGE_BURST // 4):
                table.send({"do": "ping"})
            for _ in range(MESSAGE_BURST // 4):
                assert table.receive()["type"] == "pong"
                answered += 1
            table.close()
    assert answered > MESSAGE_BURST // 2
    assert new_table(limited).do("deal")["seq"] == 1


def test_a_player_can_hold_only_so_many_sockets(limited):
    ada = limited.visitor()
    key = ada.new_game(deal=617)
    for _ in range(SOCKETS_A_PLAYER):
        ada.table(key)
    assert ada.socket(f"/ws/games/{key}/").close_code() == 4429
    assert limited.visitor().table(key).state["seq"] == 0


def test_a_game_at_its_limit_of_actions_can_only_be_resigned(site):
    ada = site.visitor()
    key = ada.new_game(deal=617)
    factories.play(Game.objects.get(), ["deal", "undo"] * (MOST_ACTIONS // 2))
    table = ada.table(key)
    assert table.do("deal")["code"] == "too_long"
    assert table.do("resign")["status"] == "lost"


def raw_socket(server):
    """A spectator's socket, from which nothing is read after the handshake."""
    key = server.visitor().new_game(deal=617)
    raw = socket.create_connection(("127.0.0.1", server.port), timeout=60)
    raw.sendall(
        f"GET /ws/games/{key}/ HTTP/1.1\r\nHost: 127.0.0.1\r\nConnection: Upgrade\r\n"
        "Upgrade: websocket\r\nSec-WebSocket-Version: 13\r\n"
        "Sec-WebSocket-Key: c3BpZGVyd2ViIHRlc3RzIQ==\r\n\r\n".encode()
    )
    received = b""
    while b'"type":"state"' not in received:
        received += raw.recv(4096)
    return raw


@pytest.mark.parametrize(
    ("opcode", "batch"),
    [(Opcode.TEXT, 5000), (Opcode.PING, 500)],
    ids=["floods", "pings and never reads"],
)
def test_a_client_that_misbehaves_is_cut_off_and_others_play_on(site, opcode, batch):
    """Rate limits are off here, so that only the bounds on memory can cut it off."""
    frames = Frame(opcode, b"x" * 100).serialize(mask=True) * batch
    with Crowd(site, size=2) as crowd, raw_socket(site) as raw:
        with pytest.raises(ConnectionError):  # noqa: PT012
            for _ in range(64 * MEGABYTE // len(frames)):
                raw.sendall(frames)
        crowd.wait_for_moves()
    assert all(mover.connections == 1 and not mover.rejections for mover in crowd.movers)


def test_a_client_that_never_reads_is_cut_off(site):
    """Each frame is answered with a whole state, and they come too slowly to be a flood."""
    frames = Frame(Opcode.TEXT, b"x").serialize(mask=True) * 100
    bystander = new_table(site)
    with raw_socket(site) as raw, pytest.raises(ConnectionError):  # noqa: PT012
        for _ in range(1000):
            raw.sendall(frames)
            for _ in range(2):
                assert bystander.ask({"do": "ping"})["type"] == "pong"
    assert "does not read" in site.log()


def test_a_huge_request_is_refused_before_it_has_arrived(site):
    with socket.create_connection(("127.0.0.1", site.port), timeout=60) as raw:
        head = b"POST /games/new/ HTTP/1.1\r\nHost: 127.0.0.1\r\nContent-Length: 9999999999\r\n\r\n"
        raw.sendall(head + b"x" * (64 * 1024 + 1))
        answer = raw.makefile().read()
    assert answer.startswith("HTTP/1.1 413")
    assert "The limit is 64 KB" in answer
