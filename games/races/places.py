"""Who beat whom."""

from collections.abc import Sequence
from typing import NamedTuple

from games.races.models import Entry, Race
from games.races.runs import Mark, marks_of, steps_of


class Result(NamedTuple):
    entry: Entry
    marks: list[Mark]
    resigned: bool

    @property
    def last(self) -> Mark:
        return self.marks[-1]

    @property
    def reached_ms(self) -> int:
        """When the racer first got as far as they ended. For a winner, that is the winning time."""
        return next(mark.ms for mark in self.marks if mark.progress >= self.last.progress)


def result_of(race: Race, entry: Entry) -> Result:
    steps = steps_of(entry)
    return Result(entry, marks_of(race, steps), bool(steps) and steps[-1].action == "resign")


def places(results: Sequence[Result], *, rated: bool) -> list[int]:
    """Winners by time, then the rest by progress and when they reached it.

    In a rated race, leaving is a loss: those who resigned come last, and the first to go is last
    of all.
    """
    merits = [
        (1, -result.last.ms, 0)
        if rated and result.resigned
        else (0, -result.last.progress, result.reached_ms)
        for result in results
    ]
    return [1 + sum(other < merit for other in merits) for merit in merits]
