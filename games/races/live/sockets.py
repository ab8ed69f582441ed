"""The race socket, and the socket that waits for a quick match."""

from typing import Any

from django.utils.translation import gettext as _

from games.accounts.models import Player
from games.accounts.sockets import PlayerConsumer
from games.engine.cards import SUIT_COUNTS
from games.live.batches import Batched
from games.live.hub import hub
from games.live.notes import Note
from games.live.refusal import Forbidden, NotFound
from games.live.requests import decode
from games.live.threads import in_thread
from games.live.throttle import Limit
from games.play.messages import PongMessage
from games.races import selectors
from games.races.live.feed import REACTION, Feed
from games.races.live.messages import (
    REQUESTS,
    Ping,
    React,
    ReactionMessage,
    Ready,
    Remove,
    WaitingMessage,
)
from games.races.lobby import seats
from games.races.locks import race_room, unknown_race
from games.races.rivals import queue
from games.races.terms import Format
from games.ratings.services import Pool

REACTIONS_SENT = Limit("reactions", 5, 10)

_find_race = Batched(selectors.versions_by_key)

seekers: dict[int, "QuickMatchSocket"] = {}
"""This worker's sockets that are waiting, by the id of their seek."""


class RaceSocket(PlayerConsumer):
    """Anyone who has the race's key may listen, since it carries only numbers."""

    feed: Feed | None = None
    player: Player | None = None
    player_id: int | None = None

    async def opened(self, **route: Any) -> None:
        self.player = await self.identify()
        self.player_id = self.player.pk if self.player else None
        if not (found := await _find_race(route["key"])):
            raise unknown_race()
        race_id, version = found
        self.feed = Feed.hold(race_id)
        await self.feed.admit(self, version)

    async def received(self, text: str) -> None:
        request, feed, player = decode(REQUESTS, text), self.feed, self.player
        if isinstance(request, Ping):
            self.say(PongMessage().text())
            return
        if not (feed and player and (racer := feed.roster.racer_of(player.pk))):
            raise Forbidden(_("You have no seat in this race."))
        limit = REACTIONS_SENT if isinstance(request, React) else seats.CHANGES
        await in_thread(limit.spend, player.pk)
        match request:
            case Ready(ready):
                await in_thread(seats.set_ready, feed.race_id, player, ready)
            case Remove(other_seat):
                await in_thread(seats.remove, feed.race_id, player, other_seat)
            case React(emoji):
                message = ReactionMessage(racer.view.seat, emoji).text()
                topic = f"{REACTION}{racer.view.seat}"
                hub.publish_now(Note(race_room(feed.race_id), message, topic=topic))

    async def closed(self) -> None:
        if self.feed:
            self.feed.release(self)


class QuickMatchSocket(PlayerConsumer):
    """Its player is in the queue for as long as it is open, and until it says `matched`."""

    player_id = 0
    seek_id = 0
    matched = False

    async def opened(self, **route: Any) -> None:
        player = await self.identify()
        if player is None or player.is_guest:
            raise Forbidden(_("Sign in to play rated races."))
        pool = Pool(route["suits"], route.get("format", Format.FULL))
        if pool.suits not in SUIT_COUNTS or pool.format not in Format.values:
            raise NotFound(_("There is no such queue."))
        self.player_id = player.pk
        await self.join(queue.seek_room(player.pk))
        if under_way := await in_thread(queue.matches, [player.pk]):
            self.heard(under_way[0])
            return
        seek = await in_thread(queue.enter, player, pool)
        self.seek_id = seek.pk
        seekers[seek.pk] = self
        if not self.matched:
            self.say(WaitingMessage(seek.rating).text())

    def heard(self, note: Note) -> None:
        if not self.matched:
            self.matched = True
            self.say(note.text)

    async def closed(self) -> None:
        if seekers.pop(self.seek_id, None):
            await in_thread(queue.withdraw, self.seek_id)
