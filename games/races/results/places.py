"""Who beat whom."""

from collections.abc import Sequence
from typing import NamedTuple

from games.races.models import Race, Racer
from games.races.timeline import Mark, marks_of, steps_of

GONE_AFTER_MS = 300_000


class Result(NamedTuple):
    racer: Racer
    marks: list[Mark]
    resigned: bool

    @property
    def last(self) -> Mark:
        return self.marks[-1]

    @property
    def reached_ms(self) -> int:
        """When the racer first got as far as they ended. For a winner, that is the winning time."""
        return next(mark.ms for mark in self.marks if mark.progress >= self.last.progress)

    @property
    def left_ms(self) -> int | None:
        """When the racer resigned, or had been still for five minutes and never moved again."""
        if self.last.status == "won":
            return None
        if self.resigned:
            return self.last.ms
        gone_ms = self.marks[-2].ms + GONE_AFTER_MS
        return gone_ms if gone_ms <= self.last.ms else None


def result_of(race: Race, racer: Racer) -> Result:
    steps = steps_of(racer)
    return Result(racer, marks_of(race, steps), bool(steps) and steps[-1].action == "resign")


def places(results: Sequence[Result], *, rated: bool) -> list[int]:
    """Winners by time, then the rest by progress and when they reached it.

    In a rated race, leaving is a loss, and the first to go is last of all. If everyone merely
    stopped, as in an outage, nobody left.
    """
    all_stopped = all(result.left_ms is not None and not result.resigned for result in results)
    merits = [
        (1, -result.left_ms, 0)
        if rated and result.left_ms is not None and not all_stopped
        else (0, -result.last.progress, result.reached_ms)
        for result in results
    ]
    return [1 + sum(other < merit for other in merits) for merit in merits]
