"""Daily streaks. They go by hours and not by dates, so that no time zone is worse off."""

from collections.abc import Iterable, Iterator
from datetime import datetime, timedelta
from typing import NamedTuple

LONGEST_GAP = timedelta(hours=48)
"""From a win to the start of the attempt that continues it."""


class Win(NamedTuple):
    began: datetime
    ended: datetime
    adds: bool
    """A win that was brought into an account keeps a streak alive, and makes it no longer."""


def lengths(wins: Iterable[Win]) -> Iterator[int]:
    """The streak after each win. They come in the order of their days."""
    length, latest = 0, None
    for win in wins:
        length = win.adds + (length if latest and lives(latest, win.began) else 0)
        latest = max(latest or win.ended, win.ended)
        yield length


def lives(last_win: datetime, moment: datetime) -> bool:
    return moment - last_win < LONGEST_GAP
