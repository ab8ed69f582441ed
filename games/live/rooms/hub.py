"""Broadcasts to rooms of listeners. There is one hub in a process, and no channel for each socket.

A broadcast may be lost. So a listener joins, then reads a snapshot, then drops anything older.
"""

import asyncio
import logging
from collections.abc import AsyncIterator, Iterable
from contextlib import asynccontextmanager
from functools import partial

from channels.layers import get_channel_layer
from django.db import transaction

from games.live.rooms.notes import Listener, Note
from games.live.rooms.relay import Relay
from games.live.tasks import spawn

logger = logging.getLogger(__name__)

# A rival should see a move within 150 ms. At 10 Hz, the wait and the drawing came to just that.
TICK_SECONDS = 1 / 15
_TIDY_SECONDS = 2


class Room:
    __slots__ = ("listeners", "seq")

    def __init__(self) -> None:
        self.listeners: dict[Listener, None] = {}
        self.seq = -1
        """The highest that its listeners have heard."""


class Hub:
    def __init__(self) -> None:
        self.rooms: dict[str, Room] = {}
        self.relay: Relay | None = None
        self._loop: asyncio.AbstractEventLoop | None = None
        self._waiting: dict[tuple[str, str], Note] = {}

    @asynccontextmanager
    async def running(self) -> AsyncIterator[None]:
        self._loop = asyncio.get_running_loop()
        self._has_notes = asyncio.Event()
        tasks = [spawn(self._keep_ticking())]
        if layer := get_channel_layer():
            self.relay = relay = Relay(layer)
            work = (relay.keep_receiving(self._deliver), relay.keep_sending(), self._tidy(relay))
            tasks += map(spawn, work)
            await asyncio.sleep(0)  # the layer must know the relay's channel before any join
        yield
        for task in tasks:
            task.cancel()
        self._loop = self.relay = None

    async def join(self, name: str, listener: Listener) -> None:
        if name not in self.rooms:
            self.rooms[name] = Room()
        self.rooms[name].listeners[listener] = None
        if self.relay:
            await self.relay.listen_to(name)

    def leave(self, name: str, listener: Listener) -> None:
        if room := self.rooms.get(name):
            room.listeners.pop(listener, None)
            if not room.listeners:
                del self.rooms[name]

    def publish(self, note: Note) -> None:
        """Send with the next tick, unless a newer note for the room and topic comes first."""
        self._waiting[note.room, note.topic] = note
        self._has_notes.set()

    def publish_now(self, note: Note) -> None:
        self._waiting.pop((note.room, note.topic), None)
        asyncio.get_running_loop().call_soon(self._broadcast, [note])

    def announce(self, note: Note) -> None:
        """`publish_now` for views and services: from any thread, once their transaction commits."""
        if self._loop:  # a management command has nobody to tell
            transaction.on_commit(partial(self._loop.call_soon_threadsafe, self.publish_now, note))

    def catch_up(self, snapshot: Note) -> None:
        """Pass a note that was read from the database to this worker's listeners, if it is news."""
        if (room := self.rooms.get(snapshot.room)) and snapshot.seq > room.seq:
            self._deliver([snapshot])

    async def _keep_ticking(self) -> None:
        while await self._has_notes.wait():
            self._has_notes.clear()
            waiting, self._waiting = self._waiting, {}
            self._broadcast(list(waiting.values()))
            await asyncio.sleep(TICK_SECONDS)

    async def _tidy(self, relay: Relay) -> None:
        while True:
            await asyncio.sleep(_TIDY_SECONDS)
            await relay.listen_only_to(self.rooms)

    def _broadcast(self, notes: list[Note]) -> None:
        if self.relay:
            self.relay.send(notes)
        self._deliver(notes)

    def _deliver(self, notes: Iterable[Note]) -> None:
        for note in notes:
            if room := self.rooms.get(note.room):
                room.seq = max(room.seq, note.seq)
                for listener in list(room.listeners):
                    try:
                        listener.hear(note)
                    except Exception:
                        logger.exception("A listener failed.")


hub = Hub()
