"""What a win is worth, when it is believed, and how streaks are counted."""

import math
from collections.abc import Iterable, Sequence
from datetime import date
from itertools import groupby

_POINTS_FOR_A_WIN = 25
_POINTS_FOR_SPEED = 75
HALVING_MINUTES_A_SUIT = 5
_QUICKEST_MOVE_MS = 250

BAND_MS = 15_000
_LAST_BAND = 4 * 3_600_000 // BAND_MS


def points(suits: int, ms: int) -> int:
    """They depend on nobody else's result, so they are final at once."""
    halvings = ms / (60_000 * HALVING_MINUTES_A_SUIT * suits)
    return _POINTS_FOR_A_WIN + round(_POINTS_FOR_SPEED * math.pow(0.5, halvings))


def band(ms: int) -> int:
    return min(ms // BAND_MS, _LAST_BAND)


def is_too_fast(moves: int, playing_ms: int) -> bool:
    """`playing_ms` runs from the first move, so that waiting before a burst hides nothing."""
    return playing_ms < moves * _QUICKEST_MOVE_MS


def win_streaks(wins: Iterable[bool]) -> tuple[int, int]:
    """The streak that stands at the end, and the longest."""
    lengths = [len(list(games)) * won for won, games in groupby(wins)] or [0]
    return lengths[-1], max(lengths)


def day_streaks(days: Sequence[date]) -> tuple[int, int]:
    """The last stretch of days in a row, and the longest. The days are in order."""
    stretches = groupby(day.toordinal() - index for index, day in enumerate(days))
    lengths = [len(list(stretch)) for _, stretch in stretches] or [0]
    return lengths[-1], max(lengths)
