"""The spread of a daily's winning times."""

from collections import Counter
from itertools import accumulate

from django.db.models import Count

from games.dailies.models import LISTED_WIN, Daily
from leaderboards import boards, charts, scoring
from leaderboards.writing import duration

_MOST_BARS = 24
_FEWEST_BARS = 10
_BANDS_A_BAR = (1, 2, 4, 8, 20, 40, 80)
_SHARE_BEFORE_THE_TAIL = 0.97


def bands(daily: Daily | None) -> dict[int, int]:
    """How many listed wins lie in each band of time, fastest first."""
    wins = boards.daily(daily).rows.filter(LISTED_WIN)
    return dict(wins.values_list("band").annotate(wins=Count("*")).order_by("band"))


def chart(wins: dict[int, int], own_ms: int | None) -> charts.Chart | None:
    """The slowest few share the last bar, so that one game left open for hours squeezes nobody."""
    if not wins:
        return None
    own = None if own_ms is None else scoring.band(own_ms)
    first = min(wins) if own is None else min(*wins, own)
    last = _band_at(wins, _SHARE_BEFORE_THE_TAIL)
    width = next(width for width in _BANDS_A_BAR if (last - first) // width < _MOST_BARS - 1)
    start = first // width
    end = max(last // width + 1, start + _FEWEST_BARS - 1)
    heights: Counter[int] = Counter()
    for band, count in wins.items():
        heights[min(band // width, end)] += count
    columns = []
    for bar in range(start, end + 1):
        low, high = (duration(edge * width * scoring.BAND_MS) for edge in (bar, bar + 1))
        times = f"{low} or more" if bar == end else f"{low} to {high}"
        marked = own is not None and bar == min(own // width, end)
        columns.append(
            charts.Column(low, f"{times}: {heights[bar]:,}", heights[bar], heights[bar], marked)
        )
    half = duration((_band_at(wins, 0.5) + 1) * scoring.BAND_MS)
    return charts.bar_chart(f"Half of the winners took under {half}.", columns, centred=False)


def _band_at(wins: dict[int, int], share: float) -> int:
    enough = share * sum(wins.values())
    return next(
        band for band, sum_ in zip(wins, accumulate(wins.values()), strict=True) if sum_ >= enough
    )
