"""Who beat whom."""

from bisect import bisect_left
from collections.abc import Sequence
from typing import NamedTuple

from games.races import timeline
from games.races.models import Race, Racer
from games.races.terms import Terms
from games.races.timeline import Mark, Step


class Result(NamedTuple):
    marks: list[Mark]
    resigned: bool

    @property
    def last(self) -> Mark:
        return self.marks[-1]

    @property
    def finished(self) -> bool:
        return self.last.status == "won"

    @property
    def reached_ms(self) -> int:
        """When the racer finished, or first got as far as they ended."""
        if self.finished:
            return self.last.ms
        return next(mark.ms for mark in self.marks if mark.progress >= self.last.progress)

    def left_ms(self, terms: Terms) -> int | None:
        """When the racer resigned, or had been still for too long and never moved again."""
        if self.finished:
            return None
        if self.resigned:
            return self.last.ms
        gone_ms = self.marks[-2].ms + terms.gone_after_ms
        return gone_ms if gone_ms <= self.last.ms else None


def results_of(race: Race, racers: Sequence[Racer]) -> list[Result]:
    """For a race whose games are all over. Recordings stop where the race did."""
    assert race.deal
    terms, cards = race.terms, race.deal.cards

    def replay(steps: list[Step]) -> Result:
        marks = timeline.marks_of(terms, cards, steps)
        return Result(marks, marks[-1].status == "lost" and steps[-1].action == "resign")

    played = timeline.steps_of_games([racer.game_id for racer in racers if racer.game_id])
    steps = [played.get(racer.game_id or 0) or timeline.recorded_steps(racer) for racer in racers]
    results = [replay(each) for each in steps]
    finishes = [result.last.ms for result in results if result.finished]
    if finishes and terms.first_ends_it:
        for index, racer in enumerate(racers):
            if not racer.game_id:
                results[index] = replay(timeline.cut(steps[index], min(finishes)))
    return results


def places(race: Race, results: Sequence[Result]) -> list[int]:
    """Finishers by time, then the rest by progress and when they reached it.

    In a rated race, leaving is a loss, and the first to go is last of all.
    """
    left = _left(race, results)
    merits = [
        (2, -left_ms, 0)
        if left_ms is not None
        else (0, result.last.ms, 0)
        if result.finished
        else (1, -result.last.progress - bool(result.last.moves), result.reached_ms)
        for result, left_ms in zip(results, left, strict=True)
    ]
    ranked = sorted(merits)
    return [1 + bisect_left(ranked, merit) for merit in merits]


def describe(race: Race, racers: Sequence[Racer], results: Sequence[Result]) -> None:
    """Store what the results page shows of each racer, so that it never replays a game."""
    terms = race.terms
    for racer, result, left_ms in zip(racers, results, _left(race, results), strict=True):
        racer.marks = timeline.to_stored(terms, result.marks)
        racer.reached_ms = result.reached_ms
        if result.finished:
            racer.ending = Racer.Ending.FINISHED
        elif result.resigned:
            racer.ending = Racer.Ending.RESIGNED
        elif left_ms is not None:
            racer.ending = Racer.Ending.GONE
        elif result.last.ms < terms.limit_ms:
            racer.ending = Racer.Ending.STOPPED
        else:
            racer.ending = Racer.Ending.OUT_OF_TIME
    Racer.objects.bulk_update(racers, ["marks", "reached_ms", "ending"])


def describe_once(race: Race, racers: Sequence[Racer]) -> None:
    """A race that release 1.0 settled is described when it is first shown."""
    if not all(racer.ending for racer in racers):
        describe(race, racers, results_of(race, racers))


def _left(race: Race, results: Sequence[Result]) -> list[int | None]:
    """If everyone merely stopped, as in an outage, nobody left."""
    left = [result.left_ms(race.terms) if race.is_rated else None for result in results]
    all_stopped = None not in left and not any(result.resigned for result in results)
    return [None] * len(left) if all_stopped else left
