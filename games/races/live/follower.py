"""One visitor who follows a race, on its own socket or on that of their game."""

from typing import ClassVar

from django.utils.translation import gettext as _
from django.utils.translation import gettext_noop

from games.accounts.models import Player
from games.live.consumer import Consumer
from games.live.refusal import Forbidden
from games.live.requests import PONG, decode, id_of, named
from games.live.rooms.hub import hub
from games.live.rooms.notes import Note
from games.live.threads import in_thread
from games.live.throttle import Limit
from games.play.live.sockets import GameSocket
from games.races.live.feed import REACTION, Feed
from games.races.live.messages import REQUESTS, Ping, React, ReactionMessage, Ready, Remove
from games.races.lobby import seats
from games.races.locks import race_room

REACTIONS_SENT = Limit(gettext_noop("Too many reactions."), 5, 10)


class Follower:
    __slots__ = ("_feed", "_socket", "player_id", "sees_own_game")
    verbs: ClassVar[frozenset[str]] = frozenset({"react"})

    def __init__(self, socket: Consumer, player_id: int | None, feed: Feed) -> None:
        self._socket, self.player_id, self._feed = socket, player_id, feed
        self.sees_own_game = isinstance(socket, GameSocket)

    @classmethod
    async def join(
        cls, socket: Consumer, player: Player | None, race_id: int, version: int
    ) -> Follower:
        follower = cls(socket, player.pk if player else None, Feed.hold(race_id))
        try:
            await follower._feed.admit(follower, version)
        except BaseException:
            follower.leave()
            raise
        return follower

    def leave(self) -> None:
        self._feed.release(self)

    def say(self, text: str) -> None:
        self._socket.say(text)

    def close(self, code: int, reason: str = "") -> None:
        self._socket.close(code, reason)

    async def received(self, text: str) -> None:
        request, race_id = decode(REQUESTS, text), self._feed.race_id
        if isinstance(request, Ping):
            self.say(named(PONG, id_of(text)))
        elif not (racer := self._feed.roster.racer_of(self.player_id)):
            raise Forbidden(_("You have no seat in this race."))
        elif isinstance(request, React):
            await in_thread(REACTIONS_SENT.spend, self.player_id)
            message = ReactionMessage(racer.view.seat, request.emoji).text()
            hub.publish_now(Note(race_room(race_id), message, topic=f"{REACTION}{racer.view.seat}"))
        else:
            await in_thread(self._change_lobby, request)

    def _change_lobby(self, request: Ready | Remove) -> None:
        seats.CHANGES.spend(self.player_id)
        player = Player.objects.get(pk=self.player_id or 0)
        if isinstance(request, Ready):
            seats.set_ready(self._feed.race_id, player, request.ready)
        else:
            seats.remove(self._feed.race_id, player, request.seat)
