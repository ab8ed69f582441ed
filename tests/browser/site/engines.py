"""Debian's Firefox and WebKitGTK, which Playwright cannot drive, each by its own WebDriver."""

import json
import os
import signal
import subprocess
from contextlib import contextmanager
from itertools import count

import httpx
from websockets.sync.client import connect

from tests.support.services import free_port, is_listening, program, wait_until


@contextmanager
def _serving(command, port, home, **env):
    env = os.environ | {"HOME": str(home)} | env
    quiet = {"stdout": subprocess.DEVNULL, "stderr": subprocess.DEVNULL}
    process = subprocess.Popen(command, env=env, start_new_session=True, **quiet)
    try:
        wait_until(lambda: is_listening(port))
        yield
    finally:
        os.killpg(process.pid, signal.SIGTERM)
        process.wait()


class Firefox:
    """Speaks WebDriver BiDi, since Debian has no geckodriver."""

    def __init__(self, socket):
        self._socket, self._ids = socket, count()
        self._ask("session.new", capabilities={})
        self._tab = self._ask("browsingContext.create", type="tab")["context"]

    @classmethod
    @contextmanager
    def start(cls, home):
        port = free_port()
        command = [program("firefox-esr", "firefox-esr"), "--headless", "--profile", home]
        with (
            _serving([*command, f"--remote-debugging-port={port}"], port, home),
            connect(f"ws://127.0.0.1:{port}/session", proxy=None, max_size=None) as socket,
        ):
            yield cls(socket)

    def go(self, url):
        self._ask("browsingContext.navigate", context=self._tab, url=url, wait="complete")

    def read(self, expression):
        answer = self._ask(
            "script.evaluate",
            expression=f"JSON.stringify(({expression}) ?? null)",
            target={"context": self._tab},
            awaitPromise=False,
        )
        assert answer["type"] == "success", answer
        return json.loads(answer["result"]["value"])

    def perform(self, source):
        self._ask("input.performActions", context=self._tab, actions=[source])

    def _ask(self, method, **params):
        self._socket.send(json.dumps({"id": next(self._ids), "method": method, "params": params}))
        answer = json.loads(self._socket.recv(60))
        assert answer["type"] == "success", answer
        return answer["result"]


class WebKit:
    def __init__(self, http):
        self._http, self._session = http, ""
        self._session = "/" + self._ask("", capabilities={})["sessionId"]
        self._ask("/window/rect", width=1200, height=900)

    @classmethod
    @contextmanager
    def start(cls, home):
        port = free_port()
        screen = [program("xvfb-run", "xvfb xauth"), "-a", "-s", "-screen 0 1280x960x24"]
        driver = [program("WebKitWebDriver", "webkit2gtk-driver"), f"--port={port}"]
        with (
            _serving([*screen, *driver], port, home, WEBKIT_DISABLE_COMPOSITING_MODE="1"),
            httpx.Client(base_url=f"http://127.0.0.1:{port}", timeout=60, trust_env=False) as http,
        ):
            yield cls(http)

    def go(self, url):
        self._ask("/url", url=url)

    def read(self, expression):
        return self._ask("/execute/sync", script=f"return ({expression})", args=[])

    def perform(self, source):
        self._ask("/actions", actions=[source])

    def _ask(self, path, **body):
        response = self._http.post(f"/session{self._session}{path}", json=body)
        assert response.is_success, response.text
        return response.json()["value"]
