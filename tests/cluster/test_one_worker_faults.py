"""Faults under load on the default set-up: one worker on SQLite."""

import psutil
import pytest

from tests.support.crowd import Crowd
from tests.support.server import Server
from tests.support.services import wait_until


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    with Server(tmp_path_factory.mktemp("server")) as server:
        yield server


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
    """With a file size limit of one byte, the kernel refuses every write to the database."""
    process = psutil.Process(server.process.pid)
    usual = process.rlimit(psutil.RLIMIT_FSIZE)
    with Crowd(server) as crowd:
        process.rlimit(psutil.RLIMIT_FSIZE, (1, usual[1]))
        try:
            wait_until(lambda: all(len(mover.notices) > 1 for mover in crowd.movers))
            crowd.assert_all_answers_are_stored()
        finally:
            process.rlimit(psutil.RLIMIT_FSIZE, usual)
        crowd.wait_for_moves()
    crowd.assert_all_answers_are_stored()
    assert {notice for mover in crowd.movers for notice in mover.notices} == {
        "Not saved yet, retrying."
    }
    assert all(mover.connections == 1 for mover in crowd.movers)
