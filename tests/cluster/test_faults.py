"""Faults under load with several workers."""

import psutil
import psycopg

from tests.cards import won_game
from tests.support.crowd import Crowd
from tests.support.server import Server, prepared
from tests.support.services import wait_until

LINE = won_game()["moves"]
UNCONFIRMED_WRITER = """
SELECT pid FROM pg_stat_activity JOIN pg_locks USING (pid)
WHERE wait_event = 'SyncRep' AND relation = 'play_action'::regclass
"""
ONLY_READERS = "LOCK TABLE play_action IN EXCLUSIVE MODE"


def workers_of(server):
    children = psutil.Process(server.process.pid).children()
    living = [child for child in children if child.status() != psutil.STATUS_ZOMBIE]
    return [child for child in living if "--multiprocessing-fork" in child.cmdline()]


def test_a_killed_worker_is_replaced_and_loses_no_answered_move(cluster, tmp_path):
    with Server(prepared(tmp_path), "--workers", "2", **cluster.env) as server:
        first = workers_of(server)
        with Crowd(server) as crowd:
            for worker in first:
                worker.kill()
                crowd.wait_for_moves()
        crowd.assert_all_answers_are_stored()
        assert all(mover.connections > 1 for mover in crowd.movers)
        replacements = wait_until(lambda: len(now := workers_of(server)) == 2 and now)
        assert len(first) == 2
        assert not set(first) & set(replacements)
        assert server.stop() == 0
        assert not any(worker.is_running() for worker in replacements)


def test_play_goes_on_without_redis_and_watchers_catch_up(cluster):
    ada = cluster.one.visitor()
    key = ada.new_game(deal=617)
    table, watcher = ada.table(key), cluster.two.visitor().table(key)
    with Crowd(cluster.one, cluster.two) as crowd:
        cluster.redis.stop()
        try:
            table.play(LINE[:5])
            crowd.wait_for_moves()
            assert cluster.two.visitor().table(key).state["seq"] == 5
            assert ada.get("/").is_success
        finally:
            cluster.redis.start()
        assert watcher.until(lambda state: state["seq"] == 5)["columns"] == table.state["columns"]
    crowd.assert_all_answers_are_stored()
    assert all(mover.connections == 1 for mover in crowd.movers)

    def relay_works():
        """A pause is not in the log, so only Redis can bring it."""
        table.ask({"do": "resume"})
        table.ask({"do": "pause"})
        watcher.send({"do": "ping"})
        return watcher.receive()["type"] == "state"

    wait_until(relay_works)


def test_a_postgres_crash_gives_a_notice_and_no_false_answer(cluster):
    with Crowd(cluster.one, cluster.two) as crowd:
        cluster.postgres.stop()
        try:
            wait_until(lambda: all(mover.notices for mover in crowd.movers))
        finally:
            cluster.postgres.start()
        crowd.wait_for_moves()
    crowd.assert_all_answers_are_stored()
    assert all(mover.connections == 1 for mover in crowd.movers)
    wait_until(lambda: cluster.one.visitor().get("/healthz").is_success)


def test_a_move_stored_just_before_the_line_to_postgres_broke_is_answered_once(cluster):
    """The heartbeat finds the move in the log before the journal knows that it is there."""
    ada = cluster.one.visitor()
    key = ada.new_game(deal=617)
    table = ada.table(key)
    table.do("deal")
    watcher = cluster.one.visitor().table(key)
    with psycopg.connect(cluster.postgres.url, autocommit=True) as database:
        with cluster.postgres.unconfirmed():
            table.send(table.request("undo") | {"id": 7})
            [writer] = wait_until(lambda: database.execute(UNCONFIRMED_WRITER).fetchone())
            database.execute(f"BEGIN; SELECT pg_terminate_backend({writer}); {ONLY_READERS}")
        watcher.until(lambda state: state["seq"] == 2)
        database.execute("ROLLBACK")
    answer = table.until(lambda message: message["type"] != "saving")
    assert (answer["seq"], answer.get("id")) == (2, 7)
    assert table.next_after({"do": "ping"})["type"] == "pong"


def test_of_two_tabs_on_two_workers_one_wins_and_no_bystander_notices(cluster):
    ada = cluster.one.visitor()
    key = ada.new_game(deal=617)
    tabs = [ada.table(key, server.url) for server in (cluster.one, cluster.two)]
    with Crowd(cluster.one, cluster.two) as crowd:
        for seq in range(30):
            rejections = []
            for tab in tabs:
                tab.send({"do": "undo" if seq % 2 else "deal", "seq": seq})
                tab.send({"do": "ping"})
            for tab in tabs:
                while (message := tab.receive())["type"] != "pong":
                    rejections += [message["code"]] if message["type"] == "rejected" else []
            assert rejections == ["stale"]
            assert [tab.state["seq"] for tab in tabs] == [seq + 1, seq + 1]
    crowd.assert_all_answers_are_stored()


def test_a_frozen_postgres_gives_a_notice_and_a_line_in_the_log(cluster):
    ada = cluster.one.visitor()
    table = ada.table(ada.new_game(deal=617))
    table.do("deal")
    logged = len(cluster.one.log())
    with cluster.postgres.frozen():
        table.send(table.request("undo"))
        assert table.receive(20)["message"] == "Not saved yet, retrying."
        assert "Moves are not being saved" in cluster.one.log()[logged:]
    assert table.until(lambda answer: answer["type"] != "saving")["seq"] == 2
