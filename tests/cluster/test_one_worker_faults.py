"""Faults under load on the default set-up: one worker on SQLite."""

from contextlib import contextmanager

import psutil
import pytest

from tests.support.crowd import Crowd
from tests.support.server import Server, prepared
from tests.support.services import wait_until


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    with Server(prepared(tmp_path_factory.mktemp("server"))) as server:
        yield server


@contextmanager
def full_disk(server):
    """With a file size limit of one byte, the kernel refuses every write to the database."""
    process = psutil.Process(server.process.pid)
    usual = process.rlimit(psutil.RLIMIT_FSIZE)
    process.rlimit(psutil.RLIMIT_FSIZE, (1, usual[1]))
    try:
        yield
    finally:
        process.rlimit(psutil.RLIMIT_FSIZE, usual)


@pytest.mark.slow
def test_sigkill_loses_no_answered_move(server):
    with Crowd(server) as crowd:
        for _ in range(2):
            server.kill()
            server.start()
            crowd.wait_for_moves()
    crowd.assert_all_answers_are_stored()


def test_sigterm_answers_what_is_in_hand_and_asks_for_a_reconnect(server):
    idle = server.visitor()
    table = idle.table(idle.new_game(deal=1))
    logged = len(server.log())
    with Crowd(server) as crowd:
        assert server.stop() == 0
    assert table.close_code() == 4000
    assert "Traceback" not in server.log()[logged:]
    crowd.assert_all_answers_are_stored()
    server.start()
    for mover in crowd.movers:  # nothing was stored without its answer going out
        assert mover.visitor.table(mover.key).state["seq"] == max(mover.answered)


def test_a_full_disk_gives_a_notice_and_no_answer_until_there_is_room(server):
    with Crowd(server) as crowd:
        with full_disk(server):
            wait_until(lambda: all(len(mover.notices) > 1 for mover in crowd.movers))
            crowd.assert_all_answers_are_stored()
        crowd.wait_for_moves()
    crowd.assert_all_answers_are_stored()
    assert {notice for mover in crowd.movers for notice in mover.notices} == {
        "Not saved yet, retrying."
    }
    assert all(mover.connections == 1 for mover in crowd.movers)


def test_a_hint_is_given_on_a_full_disk_and_counted_when_there_is_room(server):
    ada = server.visitor()
    table = ada.table(key := ada.new_game(deal=617))
    table.do("hint")  # the solver is loaded, and writes no more files
    with full_disk(server):
        assert table.do("hint")["type"] == "hint"
    table.do("resign")
    count = f"print(Game.objects.get(key='{key}').hints)"
    assert server.shell(count).split() == ["2"]


@pytest.mark.slow
def test_time_spent_thinking_outlives_a_killed_server(server):
    ada = server.visitor()
    table = ada.table(key := ada.new_game(deal=617))
    table.do("deal")
    wait_until(lambda: table.ask({"do": "resume"})["clock_ms"] > 7000)
    server.kill()
    server.start()
    assert ada.table(key).state["clock_ms"] > 7000
