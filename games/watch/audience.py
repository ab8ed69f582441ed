"""Counts each game's spectators, and tells the sockets that ask."""

from collections import Counter
from typing import ClassVar

from games.accounts.models import Player
from games.live.rooms.presence import Presence
from games.play import access
from games.play.live.sockets import GameSocket, boarding
from games.play.messages import Message
from games.play.models import Game


class AudienceMessage(Message):
    count: int


class Member:
    """A socket that is counted, or is told the count, or both."""

    __slots__ = ("counted", "game_id", "socket", "told")
    verbs: ClassVar[frozenset[str]] = frozenset()

    def __init__(self, socket: GameSocket, game_id: int, counted: bool) -> None:
        self.socket, self.game_id, self.counted = socket, game_id, counted
        self.told: int | None = None

    async def received(self, text: str) -> None:
        """It has no verbs."""

    def leave(self) -> None:
        audience.remove(self)


class Audience:
    def __init__(self) -> None:
        self.counts: Counter[int] = Counter()
        """Spectators by game id. It is replaced and never changed, so any thread may read it."""
        self._presence = Presence("games")
        self._curious: set[Member] = set()

    async def add(self, socket: GameSocket, game: Game, viewer: Player | None) -> Member | None:
        member = Member(socket, game.pk, counted=not access.owns(viewer, game))
        if member.counted:
            self._presence.enter(game.pk)
        if socket.asks_for("audience"):
            self._curious.add(member)
        return member if member.counted or member in self._curious else None

    def remove(self, member: Member) -> None:
        self._curious.discard(member)
        if member.counted:
            self._presence.leave(member.game_id)

    async def recount(self) -> None:
        await self._presence.open()
        self.counts = counts = self._presence.counts.copy()
        for member in self._curious:
            if member.told != counts[member.game_id] and member.socket.onlooker:
                member.told = counts[member.game_id]
                member.socket.say(AudienceMessage(member.told).text())


audience = Audience()
boarding.append(audience.add)
