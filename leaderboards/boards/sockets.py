"""Tells the viewers of a daily's board that it has changed. They fetch it at their own pace."""

from typing import Any

from games.live.consumer import Consumer
from leaderboards.boards.rooms import CHANGED, daily_room


class DailySocket(Consumer):
    async def opened(self, **route: Any) -> None:
        await self.join(daily_room(route["day"], route["suits"]))
        self.say(CHANGED)  # it may have, since the page was read or while the line was down
