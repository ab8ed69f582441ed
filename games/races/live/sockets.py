"""The race socket, and the socket that waits for a quick match."""

from typing import Any

from django.utils.translation import gettext as _

from games.accounts.models import Player
from games.accounts.sockets import PlayerConsumer
from games.engine.cards import SUIT_COUNTS
from games.live.batches import Batched
from games.live.refusal import Forbidden, NotFound
from games.live.rooms.notes import Note
from games.live.threads import in_thread
from games.play import access
from games.play.live.sockets import GameSocket, boarding
from games.play.models import Game
from games.races import selectors
from games.races.access import require_sight
from games.races.live.follower import Follower
from games.races.live.messages import WaitingMessage
from games.races.locks import unknown_race
from games.races.models import Race, Racer
from games.races.rivals import queue
from games.races.terms import Format
from games.ratings.services import Pool


def _versions_by_game(game_ids: list[int]) -> dict[int, tuple[int, int]]:
    rows = Racer.objects.filter(game__in=game_ids).values_list("game", "race", "race__version")
    return {game_id: (race_id, version) for game_id, race_id, version in rows}


_find_race = Batched(selectors.versions_by_key)
_find_race_of_game = Batched(_versions_by_game)

seekers: dict[int, QuickMatchSocket] = {}
"""This worker's sockets that are waiting, by the id of their seek."""


class RaceSocket(PlayerConsumer):
    """It carries only numbers, so the race's key is enough to listen."""

    follower: Follower | None = None

    async def opened(self, **route: Any) -> None:
        player = await self.identify()
        if not (found := await _find_race(route["key"])):
            raise unknown_race()
        race_id, version, kind = found
        if kind == Race.Kind.EVENT:
            await in_thread(require_sight, player, race_id, kind)
        viewer = None if self.asks_for("watch") else player
        self.follower = await Follower.join(self, viewer, race_id, version)

    async def received(self, text: str) -> None:
        assert self.follower
        await self.follower.received(text)

    async def closed(self) -> None:
        if self.follower:
            self.follower.leave()


async def _carry_race(socket: GameSocket, game: Game, viewer: Player | None) -> Follower | None:
    """A racer's game socket carries their race too, if it asks for that."""
    if socket.asks_for("race") and access.owns(viewer, game):
        found = await _find_race_of_game(game.pk)
        return await Follower.join(socket, viewer, *found) if found else None
    return None


boarding.append(_carry_race)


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
