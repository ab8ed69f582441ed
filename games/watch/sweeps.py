"""The pulse of the watch page and of the spectator counts."""

from games.live.sweeps import every
from games.watch.audience import audience
from games.watch.feed import feed


@every(seconds=2)
async def refresh_watch_pages() -> None:
    await audience.recount()
    await feed.refresh()
