"""Who is ahead in a race just now, and the part of a large field that each viewer is sent."""

from math import inf

from games.races.live.messages import RacerView
from games.races.live.roster import LiveRacer
from games.races.models import MOST_RACERS

LEADERS = 3
NEIGHBOURS = 2
"""On either side."""
LEADERS_FOR_SPECTATORS = 10


class RunningOrder:
    """It gives each racer their `rank`. Ties go as they will in the results."""

    __slots__ = ("_ranked", "_views", "is_large")

    def __init__(self, racers: list[LiveRacer]) -> None:
        self.is_large = len(racers) > MOST_RACERS
        self._views = [racer.view for racer in racers]
        self._ranked = [racer.view for racer in sorted(racers, key=_merit)]
        for rank, view in enumerate(self._ranked, 1):
            view.rank = rank

    def seen_by(self, own: LiveRacer | None) -> list[RacerView]:
        """A small field whole, in the order of its seats. Of a large one, a few, the best first."""
        if not self.is_large:
            return self._views
        if own is None:
            return self._ranked[:LEADERS_FOR_SPECTATORS]
        span = 2 * NEIGHBOURS + 1
        first = max(LEADERS, min(own.view.rank - 1 - NEIGHBOURS, len(self._ranked) - span))
        return self._ranked[:LEADERS] + self._ranked[first : first + span]


def _merit(racer: LiveRacer) -> tuple[float, int, int]:
    view = racer.view
    if view.status == "won":
        return view.place or inf, -1000, view.time_ms or 0
    return view.place or inf, -view.progress - bool(view.moves), racer.reached_ms[view.progress]
