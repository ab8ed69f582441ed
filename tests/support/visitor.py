"""A person without a browser: real HTTP and real sockets, with one cookie jar."""

import json
import time
from contextlib import ExitStack
from itertools import count

import httpx
import pytest
from websockets.exceptions import ConnectionClosed
from websockets.sync.client import connect

PASSWORD = "a long silk thread"
PATIENCE = 120  # the first game on a new install waits for the solver to compile
_SOCKET_OPTIONS = {
    "proxy": None,
    "open_timeout": 60,
    "close_timeout": 1,
    "max_queue": None,
    "ping_interval": None,  # its thread would draw from `random`, which Hypothesis watches
}


class Socket:
    def __init__(self, connection):
        self.connection = connection
        self.state = None
        """The newest state that has been received."""
        self._ids = (f"ask {number}" for number in count())

    def send(self, message):
        self.connection.send(message if isinstance(message, str | bytes) else json.dumps(message))

    def receive(self, timeout=PATIENCE):
        message = json.loads(self.connection.recv(timeout))
        self.state = message if message["type"] == "state" else message.get("state") or self.state
        return message

    def until(self, condition, seconds=PATIENCE):
        """The first message from now on that meets the condition. Raises `TimeoutError`."""
        give_up = time.monotonic() + seconds
        while not condition(message := self.receive(max(give_up - time.monotonic(), 0))):
            if time.monotonic() > give_up:
                raise TimeoutError(f"Not there after {seconds} s. The last message: {message}")
        return message

    def ask(self, message):
        """The answer, picked out by an `id` from whatever comes unasked."""
        self.send(message | {"id": (name := next(self._ids))})
        answer = self.until(lambda each: each.get("id") == name)
        del answer["id"]
        return answer

    def next_after(self, frame):
        """Send exactly this, and give the very next message."""
        self.send(frame)
        return self.receive()

    def request(self, action):
        """The message for a move such as (0, 3, 1), or a word such as "undo"."""
        seq = self.state["seq"]
        if isinstance(action, str):
            return {"do": action, "seq": seq}
        return {"do": "move", "seq": seq, **dict(zip(("from", "to", "count"), action, strict=True))}

    def do(self, action):
        return self.ask(self.request(action))

    def play(self, line):
        for action in line:
            answer = self.do(action)
            assert answer["type"] == "state", answer
        return self.state

    def close_code(self, seconds=PATIENCE):
        """Read on until the server closes the socket."""
        with pytest.raises(ConnectionClosed) as closed:
            self.until(lambda message: False, seconds)
        return closed.value.rcvd and closed.value.rcvd.code

    def close(self):
        self.connection.close()


class Visitor:
    def __init__(self, url):
        self.url = url
        self._open = ExitStack()
        self.http = self._open.enter_context(
            httpx.Client(base_url=url, timeout=PATIENCE, verify=False, trust_env=False)
        )

    def get(self, path, **params):
        return self.http.get(path, params=params or None)

    def post(self, path, **fields):
        if "csrftoken" not in self.http.cookies:
            self.get("/accounts/login/")
        token = self.http.cookies["csrftoken"]
        return self.http.post(path, data={"csrfmiddlewaretoken": token, **fields})

    def create(self, path, **fields):
        """Post a form that leads to a game or a race, and return the key of that."""
        response = self.post(path, **fields)
        assert response.status_code == 302, response.text
        return response.headers["location"].split("/")[2]

    def new_game(self, suits=1, **fields):
        return self.create("/games/new/", suits=suits, **fields)

    def sign_up(self, name):
        response = self.post(
            "/accounts/signup/", username=name, password1=PASSWORD, password2=PASSWORD
        )
        assert response.status_code == 302, response.text
        return self

    def sign_in(self, name):
        response = self.post("/accounts/login/", login=name, password=PASSWORD)
        assert response.status_code == 302, response.text
        return self

    def socket(self, path, url=None, **options):
        cookie = "; ".join(f"{name}={value}" for name, value in self.http.cookies.items())
        connection = connect(
            (url or self.url).replace("http", "ws", 1) + path,
            additional_headers={"Cookie": cookie},
            **_SOCKET_OPTIONS | options,
        )
        return Socket(self._open.enter_context(connection))

    def table(self, key, url=None):
        """A game's socket, with its first state read."""
        socket = self.socket(f"/ws/games/{key}/", url)
        socket.receive()
        return socket

    def close(self):
        self._open.close()
