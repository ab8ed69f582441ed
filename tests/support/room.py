"""A roomful of phones at an event. Each does what the pages do, and finds a worker that is up."""

import asyncio
import json
import random
import time
from contextlib import asynccontextmanager, suppress

import httpx
from websockets.asyncio.client import connect
from websockets.exceptions import WebSocketException

_TOKEN = "a" * 32  # Django checks only that the form's token matches the cookie
_LINE_DOWN = (OSError, WebSocketException, httpx.TransportError)


class Phone:
    """It makes `moves` moves a round, `pause` seconds apart, and then resigns."""

    def __init__(self, http, urls, key, *, moves=0, pause=0.0, loads_pages=False):
        self.http, self.urls, self.key = http, list(urls), key
        self.moves, self.pause, self.loads_pages = moves, pause, loads_pages
        self.cookie = f"csrftoken={_TOKEN}"
        self.event, self.dealt_at = {}, None
        self.answered = {}
        """For each of its games, the last seq that it was given as an answer."""
        self.answer_times, self.received, self.reconnections = [], [], 0

    async def post(self, path, **fields):
        response = await self.http.post(
            self.urls[0] + path,
            data={"csrfmiddlewaretoken": _TOKEN, **fields},
            headers={"Cookie": self.cookie},
        )
        assert response.status_code == 302, response.text
        if session := response.cookies.get("sessionid"):
            self.cookie = f"csrftoken={_TOKEN}; sessionid={session}"
        return response.headers["location"].split("/")[2]

    async def join(self, name=""):
        await self.post(f"/events/{self.key}/join/", name=name)

    async def attend(self):
        """Race each round or, with no seat, follow its lanes. Returns when the event is over."""
        done = 0
        while self.event.get("phase") != "over":
            try:
                await self._load(f"/events/{self.key}/")
                await self._wait_for_round(after=done)
                if self.event["phase"] == "round":
                    await (self._race() if self.event["you"] else self._watch())
                    done = self.event["round"]
            except _LINE_DOWN:
                self.reconnections += 1
                self.urls.append(self.urls.pop(0))
                await asyncio.sleep(random.random() / 2)

    async def _wait_for_round(self, after):
        async with self._socket(f"events/{self.key}/") as socket:
            while True:
                self.event = event = await self._receive(socket, "event")
                if event["phase"] == "over" or (
                    event["phase"] == "round" and event["round"] > after
                ):
                    return

    async def _watch(self):
        async with (
            self._socket(f"events/{self.key}/") as event,
            self._socket(f"races/{self.event['race']}/") as race,
        ):
            await self._receive(event, "event")
            while (await self._receive(race, "race"))["phase"] != "over":
                pass

    async def _race(self):
        game = self.event["you"]
        await self._load(f"/games/{game}/")
        async with self._socket(f"games/{game}/?race&audience") as socket:
            state = await self._receive(socket, "state")
            self.dealt_at = time.perf_counter()
            assert state["seq"] >= self.answered.get(game, 0), "an answered move was lost"
            due = time.perf_counter() + random.random() * self.pause
            while state["status"] == "playing":
                with suppress(TimeoutError):  # the lanes come in while it thinks
                    async with asyncio.timeout(due - time.perf_counter()):
                        state = await self._receive(socket, "state")
                        continue
                await socket.send(json.dumps(self._choose(state) | {"seq": state["seq"]}))
                answer = await self._receive(socket, "state", "rejected")
                state = answer.get("state", answer)
                self.answered[game] = state["seq"]
                if state["status"] == "playing":
                    # From when the move was due, so that a backlog cannot hide.
                    self.answer_times.append(time.perf_counter() - due)
                due = due + self.pause if self.pause else time.perf_counter()
        await self._load(f"/games/{game}/result/")

    def _choose(self, state):
        if state["seq"] >= self.moves:
            return {"do": "resign"}
        if state["legal"] and (random.random() > 0.1 or not state["can_deal"]):
            move = random.choice(state["legal"])
            return {"do": "move", **dict(zip(("from", "to", "count"), move, strict=True))}
        return {"do": "deal" if state["can_deal"] else "undo"}

    async def _load(self, path):
        if self.loads_pages:
            response = await self.http.get(self.urls[0] + path, headers={"Cookie": self.cookie})
            assert response.status_code == 200, (path, response.status_code)

    async def _receive(self, socket, *types):
        while True:
            text = await socket.recv(decode=False)
            self.received.append((time.perf_counter(), len(text)))
            if (message := json.loads(text))["type"] in types:
                return message

    def _socket(self, path):
        return connect(
            f"{self.urls[0].replace('http', 'ws', 1)}/ws/{path}",
            additional_headers={"Cookie": self.cookie},
            **{"compression": None, "ping_interval": None, "proxy": None, "max_queue": None},
            open_timeout=120,
            close_timeout=1,
        )


@asynccontextmanager
async def web():
    """One client for all the phones. Each sends its own cookie, so the client keeps none."""
    limits = httpx.Limits(max_connections=32, max_keepalive_connections=0)
    async with httpx.AsyncClient(timeout=120, trust_env=False, verify=False, limits=limits) as http:
        http.cookies.jar.set_cookie = lambda cookie: None
        yield http
