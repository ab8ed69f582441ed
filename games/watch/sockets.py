"""The watch socket. It shows only what anyone may see, so it does not ask who is there."""

from typing import Any

from games.live.consumer import Consumer
from games.watch.feed import feed


class WatchSocket(Consumer):
    async def opened(self, **route: Any) -> None:
        await feed.add(self)

    async def closed(self) -> None:
        feed.remove(self)
