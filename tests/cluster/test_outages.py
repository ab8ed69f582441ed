"""Pages and /healthz while PostgreSQL is slow, silent or away, and after."""

import socket
from concurrent.futures import ThreadPoolExecutor

import httpx
import psycopg
import pytest

from tests.support.server import Server, prepared
from tests.support.services import wait_until


def health(server):
    return httpx.get(f"{server.url}/healthz", timeout=9, verify=False, trust_env=False).status_code


def test_visitors_who_give_up_on_a_slow_page_take_no_connection_with_them(cluster):
    server, logged = cluster.one, len(cluster.one.log())

    def give_up(number):
        cookies = {"sessionid": f"{number:032}"}
        with pytest.raises(httpx.TimeoutException):
            httpx.get(server.url, cookies=cookies, timeout=1, verify=False, trust_env=False)

    with psycopg.connect(cluster.postgres.url) as other, ThreadPoolExecutor(20) as visitors:
        other.execute("LOCK TABLE django_session")
        list(visitors.map(give_up, range(20)))
        wait_until(lambda: server.log()[logged:].count("took too long to shut down") >= 20)
    ada = server.visitor()
    assert ada.table(ada.new_game(deal=617)).do("deal")["type"] == "state"


def test_tries_to_reconnect_do_not_thin_out(cluster):
    ada = cluster.one.visitor()
    key = ada.new_game(deal=617)
    cluster.postgres.stop()
    try:
        with socket.create_server(("127.0.0.1", cluster.postgres.port)) as stand_in:
            stand_in.settimeout(3)  # a pause that doubles is longer than this by the fourth try
            for _ in range(200):
                stand_in.accept()[0].close()
        assert health(cluster.one) == 503
    finally:
        cluster.postgres.start()
    wait_until(lambda: health(cluster.one) == health(cluster.two) == 200)
    assert ada.table(key).do("deal")["seq"] == 1


def test_the_health_check_fails_while_postgresql_is_frozen(cluster):
    logged = len(cluster.one.log())
    with cluster.postgres.frozen():
        wait_until(lambda: health(cluster.one) == 503)
    assert "/healthz fails" in cluster.one.log()[logged:]
    wait_until(lambda: health(cluster.one) == 200)


def test_thirty_who_sign_up_at_once_get_thirty_accounts(cluster, tmp_path):
    with Server(prepared(tmp_path), **cluster.env, SPIDER_RATE_LIMITS="on") as server:
        people = [server.visitor() for _ in range(30)]
        with ThreadPoolExecutor(30) as at_once:
            list(at_once.map(lambda number: people[number].sign_up(f"Pupil {number}"), range(30)))
        for number, pupil in enumerate(people):
            assert f"Pupil {number}<" in pupil.get("/accounts/").text
