"""The event socket. It only tells: whatever changes an event is a form."""

from typing import Any

from games.accounts.sockets import PlayerConsumer
from games.events import access, selectors
from games.events.live.feed import Feed, feeds
from games.events.locks import UNKNOWN
from games.live.batches import Batched
from games.live.refusal import NotFound
from games.live.threads import in_thread

_find_event = Batched(selectors.events_by_key)


class EventSocket(PlayerConsumer):
    player_id: int | None = None
    event_id = 0

    async def opened(self, **route: Any) -> None:
        player = await self.identify()
        self.player_id = player.pk if player else None
        if not (event := await _find_event(route["key"])):
            raise NotFound(str(UNKNOWN))
        if event.club_id:
            await in_thread(access.require_sight, player, event)
        self.event_id = event.pk
        await Feed.admit(self, event.pk, event.version)

    async def closed(self) -> None:
        if feed := feeds.get(self.event_id):
            feed.release(self)
