"""Keeps every open watch page up to date from one listing for each worker."""

import asyncio

from django.template.loader import render_to_string
from django.utils import translation
from msgspec import Struct

from games.accounts.rooms import player_room
from games.engine.table import View
from games.live.consumer import Consumer
from games.live.rooms.hub import hub
from games.live.rooms.notes import Note
from games.live.tasks import spawn
from games.live.threads import in_thread
from games.play.messages import Message
from games.watch import listing
from games.watch.listing import Listing
from games.watch.replays import Replay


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
    replays: list[Replay]
    """Only while there are no tables."""


class Feed:
    def __init__(self) -> None:
        self.latest: Listing | None = None
        """None while nobody is watching."""
        self._sockets: set[Consumer] = set()
        self._texts: dict[str, str] = {}
        """By language."""
        self._rooms: set[str] = set()
        self._refreshing = asyncio.Lock()

    async def add(self, socket: Consumer) -> None:
        self._sockets.add(socket)
        if socket.language in self._texts:
            socket.say(self._texts[socket.language])
        else:
            async with self._refreshing:
                if socket.language not in self._texts:  # or another's refresh has served it too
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
        before, languages = self._texts, {socket.language for socket in self._sockets}
        self.latest, self._texts = (
            await in_thread(_read, self.latest, languages) if languages else (None, {})
        )
        for socket in list(self._sockets):
            text = self._texts.get(socket.language)
            if text and text != before.get(socket.language):
                socket.say(text)
        games = self.latest.games if self.latest else []
        await self._listen_only_to({player_room(game.player_id) for game in games})

    async def _listen_only_to(self, rooms: set[str]) -> None:
        for room in self._rooms - rooms:
            hub.leave(room, self)
        for room in rooms - self._rooms:
            await hub.join(room, self)
        self._rooms = rooms


def _read(earlier: Listing | None, languages: set[str]) -> tuple[Listing, dict[str, str]]:
    live = listing.read(earlier)
    return live, {language: _text(live, language) for language in languages}


def _text(live: Listing, language: str) -> str:
    with translation.override(language):
        html, replays = render_to_string("watch/_lists.html", {"live": live}), live.replays
    tables = [
        Table(each.game.key, each.game.player.name, each.game.suits, each.table)
        for each in live.tables
        if each.table
    ]
    return LiveMessage(html.strip(), tables, replays).text()


feed = Feed()
