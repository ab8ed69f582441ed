"""Carries the hub's notes between workers, through Redis pub/sub.

Notes sent while Redis is away are lost. Those who care catch up from the database.
"""

import asyncio
import logging
import secrets
from collections.abc import Awaitable, Callable, Iterable
from typing import Any
from zlib import crc32

from msgspec import msgpack
from redis import RedisError

from games.live.rooms.notes import Note

logger = logging.getLogger(__name__)

_SHARDS = 16
_TIMEOUT_SECONDS = 1
_decode = msgpack.Decoder(list[Note]).decode


def _shard(room: str) -> str:
    return f"shard{crc32(room.encode()) % _SHARDS}"


class Relay:
    """A worker hears only the shards that hold its rooms, and sends one message for each batch."""

    def __init__(self, layer: Any) -> None:
        self._layer = layer
        self._channel = f"worker.{secrets.token_hex(8)}"
        self._subscribed: set[str] = set()
        self._outbox: dict[str, dict[tuple[str, str], Note]] = {}
        self._has_mail = asyncio.Event()
        self._away = False

    def send(self, notes: Iterable[Note]) -> None:
        for note in notes:
            self._outbox.setdefault(_shard(note.room), {})[note.room, note.topic] = note
        self._has_mail.set()

    async def listen_to(self, room: str) -> None:
        if not self._away:
            await self._subscribe(_shard(room))

    async def listen_only_to(self, rooms: Iterable[str]) -> None:
        """Drop the shards that emptied, and retry those that could not be subscribed to."""
        wanted = set(map(_shard, rooms))
        unwanted = self._subscribed - wanted
        if unwanted:  # one at a time, so that `rooms` cannot have changed since it was read
            self._subscribed.remove(shard := unwanted.pop())
            await self._attempt(self._layer.group_discard(shard, self._channel))
        for shard in wanted:
            await self._subscribe(shard)

    async def keep_sending(self) -> None:
        while await self._has_mail.wait():
            self._has_mail.clear()
            outbox, self._outbox = self._outbox, {}
            for shard, notes in outbox.items():
                message = {"from": self._channel, "notes": msgpack.encode(list(notes.values()))}
                if not await self._attempt(self._layer.group_send(shard, message)):
                    break

    async def keep_receiving(self, deliver: Callable[[Iterable[Note]], None]) -> None:
        while True:
            try:
                message = await self._layer.receive(self._channel)
            except (RedisError, OSError) as error:
                self._report(error)
                await asyncio.sleep(_TIMEOUT_SECONDS)
                continue
            if message["from"] != self._channel:
                deliver(_decode(message["notes"]))

    async def _subscribe(self, shard: str) -> None:
        if shard in self._subscribed:
            return
        if await self._attempt(self._layer.group_add(shard, self._channel)):
            self._subscribed.add(shard)

    async def _attempt(self, call: Awaitable[None]) -> bool:
        try:
            async with asyncio.timeout(_TIMEOUT_SECONDS):
                await call
        except (RedisError, OSError) as error:
            self._report(error)
            return False
        if self._away:
            logger.info("Redis is back.")
        self._away = False
        return True

    def _report(self, error: Exception) -> None:
        if not self._away:
            logger.warning("Redis is away, so watchers on other workers will lag: %r", error)
        self._away = True
