"""A load client for Spiderweb, which uses only the public forms and sockets."""

import asyncio
import random
from contextlib import closing, suppress
from http.client import HTTPConnection
from urllib.parse import urlencode

from msgspec import Struct, json
from websockets.asyncio.client import ClientConnection
from websockets.exceptions import ConnectionClosed

from benchmarks.load.client import UNDO_SHARE, open_socket

_TOKEN = "a" * 32  # Django checks only that the form's token matches the cookie
_NO_ANSWER = (b'{"you"', b'{"type":"saving"')


class State(Struct):
    seq: int
    legal: list[tuple[int, int, int]]
    can_deal: bool
    can_undo: bool


_read_state = json.Decoder(State).decode


class Player:
    def __init__(self, port: int) -> None:
        self.port = port
        self.cookie = f"csrftoken={_TOKEN}"
        self.game = self.race = ""
        self.one_socket = False
        self._sockets: list[ClientConnection] = []
        self._readers: list[asyncio.Task[None]] = []

    async def post(self, path: str, **fields: object) -> str:
        """Returns the key of the game or race that the form leads to."""
        return await asyncio.to_thread(self._post, path, fields)

    async def sit_down(self) -> None:
        """Open the sockets that a browser would, and wait for the cards."""
        if self.race and not (self.one_socket and self.game):
            race = await self._open(f"races/{self.race}/")
            while not self.game:
                self.game = json.decode(await race.recv()).get("you")
            if self.one_socket:
                await race.close()
            else:
                self._readers.append(asyncio.create_task(_discard(race)))
        self._table = await self._open(f"games/{self.game}/{'?race' * self.one_socket}")
        await self._read_answer()

    async def watch(self, game: str) -> None:
        socket = await self._open(f"games/{game}/")
        await socket.recv()
        self._readers.append(asyncio.create_task(_discard(socket)))

    async def move(self) -> None:
        state = self.state
        choice = random.randrange(len(state.legal) + state.can_deal or 1)
        if state.can_undo and (random.random() < UNDO_SHARE or not (state.legal or state.can_deal)):
            await self.do("undo")
        elif choice == len(state.legal):
            await self.do("deal")
        else:
            await self.do("move", ',"from":{},"to":{},"count":{}'.format(*state.legal[choice]))

    async def do(self, action: str, fields: str = "") -> None:
        await self._table.send(f'{{"do":"{action}","seq":{self.state.seq}{fields},"id":1}}')
        await self._read_answer()

    async def leave(self) -> None:
        await asyncio.gather(*(socket.close() for socket in self._sockets), *self._readers)
        self._sockets, self._readers = [], []

    async def _read_answer(self) -> None:
        while (frame := await self._table.recv(decode=False)).startswith(_NO_ANSWER):
            pass
        self.state = _read_state(frame)  # a rejection raises here

    async def _open(self, path: str) -> ClientConnection:
        socket = await open_socket(f"ws://127.0.0.1:{self.port}/ws/{path}", self.cookie)
        self._sockets.append(socket)
        return socket

    def _post(self, path: str, fields: dict[str, object]) -> str:
        headers = {"Cookie": self.cookie, "Content-Type": "application/x-www-form-urlencoded"}
        with closing(HTTPConnection("127.0.0.1", self.port, timeout=120)) as http:
            http.request("POST", path, urlencode(fields | {"csrfmiddlewaretoken": _TOKEN}), headers)
            response = http.getresponse()
            if response.status != 302:
                raise RuntimeError(f"POST {path} gave {response.status}")
        for cookie in response.headers.get_all("Set-Cookie", []):
            if cookie.startswith("sessionid="):
                self.cookie = f"csrftoken={_TOKEN}; {cookie.partition(';')[0]}"
        return response.headers["Location"].split("/")[2]


async def _discard(socket: ClientConnection) -> None:
    with suppress(ConnectionClosed):
        while True:
            await socket.recv(decode=False)


async def solo(port: int) -> list[Player]:
    player = Player(port)
    player.game = await player.post("/games/new/", suits=2, deal=random.randint(1, 10**9))
    return [player]


async def race(port: int, one_socket: bool = True) -> list[Player]:
    host, rival = Player(port), Player(port)
    host.one_socket = rival.one_socket = one_socket
    key = await host.post("/races/new/", suits=2, deal=random.randint(1, 10**9))
    host.race = rival.race = await rival.post(f"/races/{key}/join/")
    await host.post(f"/races/{key}/start/")
    return [host, rival]
