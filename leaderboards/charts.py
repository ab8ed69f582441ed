"""Lays charts out for `_chart.html`, in percentages, so that text keeps its size on a phone."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from datetime import datetime
from typing import NamedTuple

from django.contrib.humanize.templatetags.humanize import intcomma

from leaderboards.notation import short_date

_MOST_LINES = 4
_MOST_LABELS = 5
_COUNT_STEPS = [digit * 10**power for power in range(9) for digit in (1, 2, 5)]
CLOCK_STEPS = [1000 * seconds for seconds in (15, 30, 60, 120, 300, 600, 1800, 3600, 4 * 3600)]


class Column(NamedTuple):
    """A bar to draw: `value` high in all, of which `part` is in the strong colour."""

    label: str
    title: str
    value: int
    part: int
    marked: bool = False


class Point(NamedTuple):
    moment: datetime
    value: int


class Tick(NamedTuple):
    at: str
    label: str
    moment: datetime | None = None
    """What the label names, for the browser to write in its own time zone."""


@dataclass(frozen=True)
class Chart:
    summary: str
    """What the picture says, for those who cannot see it."""
    levels: list[Tick]
    labels: list[Tick]
    bars: list[dict[str, object]] = field(default_factory=list)
    dots: list[dict[str, str]] = field(default_factory=list)

    @property
    def line(self) -> str:
        return " ".join(f"{dot['x']},{dot['y']}" for dot in self.dots)


def bar_chart(summary: str, columns: Sequence[Column], *, centred: bool = True) -> Chart:
    """Labels stand under their bars or, for ranges, at the left edge of each."""
    scale = _scale(0, max(column.value for column in columns), _COUNT_STEPS)
    slot = 100 / len(columns)
    bars: list[dict[str, object]] = [
        {
            "x": f"{(index + 0.1) * slot:.1f}",
            "width": f"{0.8 * slot:.1f}",
            "middle": f"{(index + 0.5) * slot:.1f}",
            "top": _height(column.value, scale),
            "part_top": _height(column.part, scale),
            "column": column,
        }
        for index, column in enumerate(columns)
    ]
    labels = [
        Tick(f"{(index + centred / 2) * slot:.1f}", column.label)
        for index, column in enumerate(columns)
    ]
    return Chart(summary, _levels(scale, intcomma), _thinned(labels), bars=bars)


def line_chart(
    summary: str,
    points: Sequence[Point],
    write: Callable[[int], str] = str,
    steps: Sequence[int] = _COUNT_STEPS,
) -> Chart:
    values = [point.value for point in points]
    scale = _scale(min(values), max(values), steps)
    across = [f"{(index + 0.5) * 100 / len(points):.1f}" for index in range(len(points))]
    placed = list(zip(across, points, strict=True))
    dots = [
        {"x": x, "y": _height(point.value, scale), "title": write(point.value)}
        for x, point in placed
    ]
    spaced = placed[:: -(-len(placed) // _MOST_LABELS)]
    labels = _thinned([Tick(x, short_date(point.moment), point.moment) for x, point in spaced])
    return Chart(summary, _levels(scale, write), labels, dots=dots)


def _scale(low: int, high: int, steps: Sequence[int]) -> range:
    """A few round values that take in `low` and `high`."""
    step = next((step for step in steps if step * _MOST_LINES >= high - low), high - low)
    bottom = low // step * step
    return range(bottom, max(high, bottom + 1) + step, step)


def _height(value: int, scale: range) -> str:
    return f"{100 * (scale[-1] - value) / (scale[-1] - scale[0]):.1f}"


def _levels(scale: range, write: Callable[[int], str]) -> list[Tick]:
    return [Tick(_height(value, scale), write(value)) for value in scale]


def _thinned(labels: list[Tick]) -> list[Tick]:
    spaced = labels[:: -(-len(labels) // _MOST_LABELS)]
    before = ["", *(tick.label for tick in spaced)]
    return [tick for tick, last in zip(spaced, before, strict=False) if tick.label != last]
