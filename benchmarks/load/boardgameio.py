"""The peer: its server, and a load client that speaks its Socket.IO messages directly."""

import asyncio
import os
import random
import secrets
import subprocess
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from msgspec import Raw, Struct, json
from websockets.exceptions import ConnectionClosed

from benchmarks.load.client import UNDO_SHARE, open_socket
from tests.support.services import free_port, is_listening, wait_until

FOLDER = Path(__file__).parent / "peer"
_EVENT = b"42/spider,"
_UNDO = (-2, 0, 0)


class Table(Struct):
    p: int
    seq: int
    depth: int
    legal: list[tuple[int, int, int]]


class _State(Struct):
    G: Table


class _Sync(Struct):
    state: _State


_read_event = json.Decoder(tuple[str, str, Raw]).decode
_read_state = json.Decoder(_State).decode


@contextmanager
def server(database_url: str = "") -> Iterator[tuple[int, int]]:
    """Gives the process id and the port."""
    if not (FOLDER / "node_modules").exists():
        subprocess.run(["npm", "install", "--no-package-lock", "--silent"], cwd=FOLDER, check=True)
    port = free_port()
    env = os.environ | {"NODE_ENV": "production", "PORT": str(port), "DATABASE_URL": database_url}
    with subprocess.Popen(["node", "server.cjs"], cwd=FOLDER, env=env) as process:
        try:
            wait_until(lambda: is_listening(port))
            yield process.pid, port
        finally:
            process.kill()


class Player:
    def __init__(self, port: int, match: str, seat: int | None) -> None:
        self.port, self.match, self.seat = port, match, seat
        self._seat_id = None if seat is None else str(seat)
        self._answers: asyncio.Queue[Table] = asyncio.Queue()

    async def sit_down(self) -> None:
        url = f"ws://127.0.0.1:{self.port}/socket.io/?EIO=4&transport=websocket"
        self._socket = await open_socket(url)
        await self._socket.recv()
        await self._socket.send("40/spider,")
        await self._socket.recv()
        self._reader = asyncio.create_task(self._read())
        await self._emit("sync", self.match, self._seat_id, None, 2)
        self.table = await self._answers.get()

    async def move(self) -> None:
        table = self.table
        undo = table.depth and (random.random() < UNDO_SHARE or not table.legal)
        move = _UNDO if undo else random.choice(table.legal)
        payload = {"type": "play", "args": [move], "playerID": self._seat_id}
        action = {"type": "MAKE_MOVE", "payload": payload}
        await self._emit("update", action, 0, self.match, self._seat_id)
        self.table = await self._answers.get()
        if self.table.seq != table.seq + 1:
            raise RuntimeError("boardgame.io did not apply a move")

    async def leave(self) -> None:
        await self._socket.close()
        await self._reader

    async def _emit(self, *event: object) -> None:
        await self._socket.send(_EVENT + json.encode(event), text=True)

    async def _read(self) -> None:
        with suppress(ConnectionClosed):
            while frame := await self._socket.recv(decode=False):
                if frame == b"2":
                    await self._socket.send("3")
                elif frame.startswith(_EVENT + b'["sync"'):
                    sync = _read_event(frame[len(_EVENT) :])[2]
                    self._answers.put_nowait(json.decode(sync, type=_Sync).state.G)
                elif self.seat is not None and frame.startswith(_EVENT + b'["update"'):
                    state = json.decode(frame[len(_EVENT) :], type=list[Raw])[2]
                    if (table := _read_state(state).G).p == self.seat:
                        self._answers.put_nowait(table)


async def race(port: int) -> list[Player]:
    """The first to connect makes the match."""
    match = secrets.token_hex(6)
    players = [Player(port, match, seat) for seat in (0, 1)]
    for player in players:
        await player.sit_down()
    return players
