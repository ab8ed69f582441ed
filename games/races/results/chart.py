"""Progress over time, as the lines of a chart."""

from collections.abc import Sequence

from games.races.timeline import Mark

WIDTH = 1000
"""The chart is this wide, and 100 high."""
_TICK_SECONDS = (1, 2, 5, 10, 15, 30, 60, 120, 300, 600, 900, 1800, 3600)
_MOST_TICKS = 5


def axis(timelines: Sequence[Sequence[Mark]]) -> list[int]:
    """Round times from 0, the last of them at or past the last move that anyone made."""
    moves = (mark.ms for marks in timelines for mark in marks if mark.status != "lost")
    length = max([1, *moves])
    tick = next(1000 * each for each in _TICK_SECONDS if 1000 * each * _MOST_TICKS >= length)
    return list(range(0, length + tick, tick))


def line(marks: Sequence[Mark], length_ms: int) -> str:
    """An SVG path, which steps at each change of progress."""
    path, height = ["M0 100"], 0
    for mark in marks:
        if mark.progress != height or mark is marks[-1]:
            height = mark.progress
            path.append(f"H{min(mark.ms / length_ms, 1) * WIDTH:.1f}V{100 - height}")
    return "".join(path)
