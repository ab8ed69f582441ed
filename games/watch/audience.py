"""Counts each game's spectators, across workers and off the path of a move.

Every worker looks over its own sockets from time to time and tells the others. What a worker has
told is forgotten after a while, so the spectators of one that died do not stay in the counts.
"""

import secrets
import time
from collections import Counter
from collections.abc import Iterator
from weakref import WeakKeyDictionary

from msgspec import json

from games.live.hub import hub
from games.live.notes import Note
from games.play.messages import GAME_ROOMS, Message
from games.play.sockets import GameSocket

_ROOM = "audience"
_FORGET_AFTER_SECONDS = 7
_decode = json.Decoder(dict[int, int]).decode


class AudienceMessage(Message):
    count: int


class Audience:
    def __init__(self) -> None:
        self.counts: Counter[int] = Counter()
        """Spectators by game id. It is replaced and never changed, so any thread may read it."""
        self._worker = secrets.token_hex(8)
        self._others: dict[str, tuple[float, dict[int, int]]] = {}
        self._told: WeakKeyDictionary[GameSocket, int] = WeakKeyDictionary()

    async def recount(self) -> None:
        await hub.join(_ROOM, self)
        sockets = list(_game_sockets())
        own = Counter(game_id for game_id, socket in sockets if socket.seat is None)
        hub.publish(Note(_ROOM, json.encode(own).decode(), topic=self._worker))
        recent = time.monotonic() - _FORGET_AFTER_SECONDS
        self._others = {name: told for name, told in self._others.items() if told[0] > recent}
        self.counts = sum((Counter(counts) for _, counts in self._others.values()), own)
        for game_id, socket in sockets:
            if socket.scope["query_string"] == b"audience":
                self._tell(socket, self.counts[game_id])

    def hear(self, note: Note) -> None:
        if note.topic != self._worker:
            self._others[note.topic] = time.monotonic(), _decode(note.text)

    def _tell(self, socket: GameSocket, count: int) -> None:
        if count != self._told.get(socket):
            self._told[socket] = count
            socket.say(AudienceMessage(count).text())


def _game_sockets() -> Iterator[tuple[int, GameSocket]]:
    """Those that are showing a table, each with the id of its game."""
    for name, room in hub.rooms.items():
        if name.startswith(GAME_ROOMS):
            for listener in room.listeners:
                if isinstance(listener, GameSocket) and listener.shown:
                    yield int(name.removeprefix(GAME_ROOMS)), listener


audience = Audience()
