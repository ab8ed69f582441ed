"""A race at one moment: who is ahead, and what each viewer is sent of it."""

from bisect import bisect_left
from math import inf

from games.play.clock import now_ms
from games.races.live.messages import RaceMessage, RacerView
from games.races.live.roster import LiveRacer, Roster
from games.races.models import phase_of

LEADERS = 3
NEIGHBOURS = 2
"""On either side."""
LEADERS_FOR_SPECTATORS = 10


class Moment:
    """It gives each racer their `rank`, and is encoded once for all who see the same of it."""

    __slots__ = ("_is_large", "_message", "_ranked", "_shared")

    def __init__(self, roster: Roster, watchers: int) -> None:
        views = [racer.view for racer in roster.racers]
        if not (roster.ended or roster.void):
            _place_finishers(views)
        self._is_large = roster.is_large
        self._ranked = [racer.view for racer in sorted(roster.racers, key=_merit)]
        for rank, view in enumerate(self._ranked, 1):
            view.rank = rank
        self._message = RaceMessage(
            phase=phase_of(roster.starts_ms, roster.ended),
            terms=roster.terms,
            clock_ms=now_ms() - roster.starts_ms if roster.starts_ms else None,
            limit_ms=roster.limit_ms,
            host=roster.host_seat,
            racers=self._ranked[:LEADERS_FOR_SPECTATORS] if self._is_large else views,
            count=len(views),
            playing=[view.status for view in views].count("playing"),
            watchers=watchers,
            void=roster.void,
            rematch=roster.rematch,
            scored=roster.scored,
        )
        self._shared = self._message.text()[1:]

    def text_for(self, own: LiveRacer | None) -> str:
        you = f'"{own.view.game}"' if own and own.view.game else "null"  # a key needs no escaping
        opening = f'{{"you":{you},"seat":{own.view.seat if own else "null"},'
        if not (own and self._is_large):
            return opening + self._shared
        self._message.racers = self._around(own.view)
        return opening + self._message.text()[1:]

    def shows(self, own: LiveRacer | None, seat: int) -> bool:
        """Whether a viewer has a lane for that seat."""
        if not self._is_large:
            return True
        lanes = self._around(own.view) if own else self._ranked[:LEADERS_FOR_SPECTATORS]
        return any(view.seat == seat for view in lanes)

    def _around(self, own: RacerView) -> list[RacerView]:
        span = 2 * NEIGHBOURS + 1
        first = max(LEADERS, min(own.rank - 1 - NEIGHBOURS, len(self._ranked) - span))
        return self._ranked[:LEADERS] + self._ranked[first : first + span]


def _place_finishers(views: list[RacerView]) -> None:
    """A finisher's place is certain before the others have finished."""
    finishers = [view for view in views if view.status == "won"]
    if not finishers:
        return
    times = sorted(view.time_ms or 0 for view in finishers)
    for view in finishers:
        view.place = 1 + bisect_left(times, view.time_ms or 0)


def _merit(racer: LiveRacer) -> tuple[float, int, int]:
    """Ties go as they will in the results: to whoever got that far first."""
    view = racer.view
    return view.place or inf, -view.progress - bool(view.moves), racer.reached_ms[view.progress]
