"""Keeps every open watch page up to date from one listing for each worker."""

import asyncio

from django.template.loader import render_to_string
from msgspec import Struct

from games.accounts.rooms import player_room
from games.engine.table import View
from games.live.consumer import Consumer
from games.live.hub import hub
from games.live.notes import Note
from games.live.tasks import spawn
from games.live.threads import in_thread
from games.play.messages import Message
from games.watch import listing
from games.watch.listing import Listing


class Table(Struct, frozen=True):
    game: str
    name: str
    suits: int
    view: View


class LiveMessage(Message):
    html: str
    """The page's lists."""
    tables: list[Table]
    """The best first."""


class Feed:
    def __init__(self) -> None:
        self.latest: Listing | None = None
        """None while nobody is watching."""
        self._sockets: set[Consumer] = set()
        self._text = ""
        self._rooms: set[str] = set()
        self._refreshing = asyncio.Lock()

    async def add(self, socket: Consumer) -> None:
        self._sockets.add(socket)
        if self._text:
            socket.say(self._text)
        else:
            async with self._refreshing:
                if not self._text:  # or another newcomer's refresh has served this one too
                    await self._refresh()

    def remove(self, socket: Consumer) -> None:
        self._sockets.discard(socket)

    async def refresh(self) -> None:
        async with self._refreshing:
            await self._refresh()

    def hear(self, note: Note) -> None:
        """A listed player has changed, perhaps by turning watching off."""
        spawn(self.refresh())

    async def _refresh(self) -> None:
        before = self._text
        self.latest, self._text = (
            await in_thread(_read, self.latest) if self._sockets else (None, "")
        )
        if self._text != before:
            for socket in list(self._sockets):
                socket.say(self._text)
        listed = [*self.latest.tables, *self.latest.dailies] if self.latest else []
        await self._listen_only_to({player_room(each.game.player_id) for each in listed})

    async def _listen_only_to(self, rooms: set[str]) -> None:
        for room in self._rooms - rooms:
            hub.leave(room, self)
        for room in rooms - self._rooms:
            await hub.join(room, self)
        self._rooms = rooms


def _read(earlier: Listing | None) -> tuple[Listing, str]:
    live = listing.read(earlier)
    html = render_to_string("watch/_lists.html", {"live": live})
    tables = [
        Table(each.game.key, each.game.player.name, each.game.suits, each.table)
        for each in live.tables
        if each.table
    ]
    return live, LiveMessage(html.strip(), tables).text()


feed = Feed()
