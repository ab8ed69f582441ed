"""The spread of a daily's winning times."""

from collections import Counter
from itertools import accumulate

from django.db.models import Count
from django.utils.translation import gettext as _

from games.dailies.models import LISTED_WIN, Daily
from leaderboards import charts
from leaderboards.boards import catalogue
from leaderboards.notation import duration
from leaderboards.tally import points

_MOST_BARS = 24
_FEWEST_BARS = 10
_BANDS_A_BAR = (1, 2, 4, 8, 20, 40, 80)
_SHARE_BEFORE_THE_TAIL = 0.97


def bands(daily: Daily | None) -> dict[int, int]:
    """How many listed wins lie in each band of time, fastest first."""
    wins = catalogue.daily(daily).rows.filter(LISTED_WIN)
    return dict(wins.values_list("band").annotate(wins=Count("*")).order_by("band"))


def chart(wins: dict[int, int], own_ms: int | None) -> charts.Chart | None:
    """The slowest few share the last bar, so that one game left open for hours squeezes nobody."""
    if not wins:
        return None
    own = None if own_ms is None else points.band(own_ms)
    first = min(wins) if own is None else min(*wins, own)
    last = _band_at(wins, _SHARE_BEFORE_THE_TAIL)
    width = next(width for width in _BANDS_A_BAR if (last - first) // width < _MOST_BARS - 1)
    start = first // width
    end = max(last // width + 1, start + _FEWEST_BARS - 1)
    heights: Counter[int] = Counter()
    for band, count in wins.items():
        heights[min(band // width, end)] += count
    between, tail = _("%(low)s to %(high)s: %(count)s"), _("%(low)s or more: %(count)s")
    columns = []
    for bar in range(start, end + 1):
        low, high = (duration(edge * width * points.BAND_MS) for edge in (bar, bar + 1))
        times = (tail if bar == end else between) % {
            "low": low,
            "high": high,
            "count": heights[bar],
        }
        marked = own is not None and bar == min(own // width, end)
        columns.append(charts.Column(low, times, heights[bar], heights[bar], marked))
    half = duration((_band_at(wins, 0.5) + 1) * points.BAND_MS)
    summary = _("Half of the winners took under %(time)s.") % {"time": half}
    return charts.bar_chart(summary, columns, centred=False)


def _band_at(wins: dict[int, int], share: float) -> int:
    enough = share * sum(wins.values())
    return next(
        band for band, sum_ in zip(wins, accumulate(wins.values()), strict=True) if sum_ >= enough
    )
