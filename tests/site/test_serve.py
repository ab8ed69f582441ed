"""`spiderweb serve`: safe defaults, and one clear line when it cannot start."""

import re
import socket

import httpx
import pytest

from spider_site.server.hosts import lan_addresses
from tests.support.server import Server, prepared
from tests.support.services import free_port


def test_the_defaults_are_safe(site):
    visitor = site.visitor()
    page = visitor.get("/")
    assert "csrftoken" in page.cookies
    assert "default-src 'self'" in page.headers["content-security-policy"]
    assert "unsafe" not in page.headers["content-security-policy"]
    assert "URLconf" not in visitor.get("/nothing/").text
    assert visitor.get("/metrics").status_code == 404
    stranger = visitor.http.get("/", headers={"Host": "rebound.example"})
    assert (stranger.status_code, "SPIDER_URL" in stranger.text) == (400, True)
    assert f"Play at {site.url}/" in site.log()
    assert (site.folder / "secret_key").stat().st_mode & 0o777 == 0o600
    with socket.socket() as probe:
        assert probe.connect_ex(("127.0.0.2", site.port)) != 0


def test_static_files_are_compressed_and_cached_for_ever(site):
    visitor = site.visitor()
    style = visitor.get(re.search(r'href="(/static/\w+/css/[^"]+)"', visitor.get("/").text)[1])
    assert style.headers["content-encoding"] == "br"
    assert "immutable" in style.headers["cache-control"]


def test_friends_on_a_lan_can_play_under_any_name_and_metrics_stay_on_loopback(tmp_path):
    metrics = free_port()
    with Server(prepared(tmp_path), "--host", "0.0.0.0", "--metrics-port", str(metrics)) as server:
        server.url = f"http://127.0.0.2:{server.port}"
        friend = server.visitor()
        table = friend.socket(f"/ws/games/{friend.new_game(deal=1)}/", origin=server.url)
        table.receive()
        table.play(["deal", "undo"])
        assert friend.http.get("/", headers={"Host": "laptop.local"}).is_success
        assert all(f"http://{ip}:{server.port}/" in server.log() for ip in lan_addresses())
        figures = httpx.get(f"http://127.0.0.1:{metrics}/metrics", trust_env=False).text
        for figure in (
            "sockets 1.0",
            "actions_total 2.0",
            "commit_seconds_sum",
            "answer_seconds_sum",
        ):
            assert f"spiderweb_{figure}" in figures
        with socket.socket() as probe:
            assert probe.connect_ex(("127.0.0.2", metrics)) != 0


def only_line(result):
    assert result.returncode == 1
    [line] = result.stderr.splitlines()
    return line


def test_a_port_in_use_gives_one_line(site, tmp_path):
    result = Server(tmp_path).run("serve", "--port", str(site.port))
    assert "Address already in use" in only_line(result)


def test_a_second_server_on_the_same_data_is_refused(site):
    assert "Another server is using" in only_line(site.run("serve", "--port", "0"))


@pytest.mark.parametrize(
    ("args", "env", "cause"),
    [
        (["--workers", "2"], {}, "DATABASE_URL to a PostgreSQL database and REDIS_URL"),
        ([], {"SPIDER_DATA_DIR": "/dev/null/data"}, "Cannot write to the data directory"),
        ([], {"DATABASE_URL": f"postgres://127.0.0.1:{free_port()}/x"}, "Connection refused"),
        ([], {"DATABASE_URL": "spiderweb.db"}, "DATABASE_URL must"),
        ([], {"REDIS_URL": "localhost"}, "REDIS_URL must"),
        ([], {"SPIDER_URL": "spider.example"}, "SPIDER_URL must"),
        (["--host", "0.0.0.0"], {"EMAIL_URL": "consolemail://"}, "Set SPIDER_URL"),
        ([], {"SPIDER_PROXIES": "one"}, "SPIDER_PROXIES must be a whole number"),
        ([], {"SPIDER_LOG_LEVEL": "verbose"}, "SPIDER_LOG_LEVEL must be one of"),
    ],
    ids=[
        "workers",
        "folder",
        "no database",
        "database URL",
        "Redis URL",
        "site URL",
        "mail",
        "proxies",
        "log level",
    ],
)
def test_a_bad_set_up_gives_one_line(tmp_path, args, env, cause):
    assert cause in only_line(Server(tmp_path, **env).run("serve", "--port", "0", *args))
