"""The documented production set-up: deploy/nginx.conf, in a real nginx, with real TLS."""

import ssl
import subprocess

import httpx
import pytest

from tests.cards import won_game
from tests.support.server import ROOT, Server, prepared
from tests.support.services import free_port, is_listening, program, wait_until
from tests.support.visitor import Visitor

MAIN_CONFIG = """
daemon off; master_process off; pid nginx.pid; error_log error.log;
events {}
http {
    access_log off;
    client_body_temp_path .; proxy_temp_path .; fastcgi_temp_path .;
    scgi_temp_path .; uwsgi_temp_path .;
    include site.conf;
}
"""


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    nginx, openssl = program("nginx", "nginx-light"), program("openssl", "openssl")
    folder, port = tmp_path_factory.mktemp("proxy"), free_port()
    certify = "req -x509 -newkey rsa:2048 -nodes -keyout privkey.pem -out fullchain.pem"
    subject = "-subj /CN=localhost -addext subjectAltName=DNS:localhost"
    subprocess.run([openssl, *certify.split(), *subject.split()], cwd=folder, check=True)
    with Server(prepared(folder), SPIDER_URL=f"https://localhost:{port}") as server:
        server.plain_port = free_port()
        (folder / "nginx.conf").write_text(MAIN_CONFIG)
        (folder / "site.conf").write_text(
            (ROOT / "deploy" / "nginx.conf")
            .read_text()
            .replace("listen 80", f"listen 127.0.0.1:{server.plain_port}")
            .replace("listen [::]:80", f"listen [::1]:{server.plain_port}")
            .replace("listen [::]:443", f"listen [::1]:{port}")
            .replace("listen 443", f"listen 127.0.0.1:{port}")
            .replace("/etc/letsencrypt/live/spider.example", str(folder))
            .replace(":8000", f":{server.port}")
        )
        with subprocess.Popen([nginx, "-p", folder, "-c", "nginx.conf", "-e", "stderr"]) as proxy:
            try:
                wait_until(lambda: is_listening(port))
                yield server
            finally:
                proxy.terminate()


def test_a_player_signs_up_and_wins_through_the_proxy(server):
    url = server.env["SPIDER_URL"]
    ada = Visitor(url)
    ada.http.headers["Origin"] = url
    key = ada.sign_up("ada").new_game(deal=617)
    trust = ssl.create_default_context(cafile=server.folder / "fullchain.pem")
    table = ada.socket(f"/ws/games/{key}/", origin=url, ssl=trust)
    table.receive()
    assert table.play(won_game()["moves"])["status"] == "won"
    assert "max-age" in ada.get("/").headers["strict-transport-security"]
    assert all(cookie.secure for cookie in ada.http.cookies.jar)
    ada.close()


def test_plain_http_is_sent_to_tls_but_the_health_check_is_not(server):
    direct = server.visitor()
    assert direct.get("/").headers["location"].startswith("https://")
    assert direct.get("/healthz").text == "ok\n"


@pytest.mark.parametrize("address", ["127.0.0.1", "[::1]"])
def test_the_proxy_leads_from_plain_http_to_tls_over_both_kinds_of_address(server, address):
    answer = httpx.get(f"http://{address}:{server.plain_port}/watch/", trust_env=False)
    assert answer.headers["location"] == f"https://{address}/watch/"


def test_the_operator_is_told_the_public_address(server):
    assert f"Play at {server.env['SPIDER_URL']}\n" in server.log()


def test_djangos_deployment_checks_are_clean(server):
    result = server.run("check", "--deploy", "--fail-level", "WARNING")
    assert result.returncode == 0, result.stderr
