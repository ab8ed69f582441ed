"""Points by place, and the table that they add up to.

An event's standings, a club's season and a rematch's running score are all this table.
"""

from bisect import bisect_left, bisect_right
from collections.abc import Hashable, Iterable, Mapping, Sequence
from math import inf
from typing import NamedTuple

BONUS = {1: 3, 2: 1}
"""By place."""


class Score(NamedTuple):
    place: int
    points: int


class Standing[Who: Hashable](NamedTuple):
    who: Who
    place: int
    points: int
    scores: list[Score | None]
    """One for each round. None where they missed it or made no move."""

    @property
    def wins(self) -> int:
        return sum(score.place == 1 for score in self.scores if score)


def score_round[Who: Hashable](places: Mapping[Who, int]) -> dict[Who, Score]:
    """A point for playing, one for each racer beaten, and the bonus.

    Give only those who made a move, so that a room full of idle tabs is worth nothing.
    """
    order, scores = sorted(places.values()), {}
    for who, race_place in places.items():
        place = 1 + bisect_left(order, race_place)
        beaten = len(order) - bisect_right(order, race_place)
        scores[who] = Score(place, 1 + beaten + BONUS.get(place, 0))
    return scores


def standings[Who: Hashable](
    field: Iterable[Who], rounds: Sequence[Mapping[Who, int]]
) -> list[Standing[Who]]:
    """The best first. A round may hold racers who have since left the field."""
    scored = [score_round(places) for places in rounds]
    rows = {who: [scores.get(who) for scores in scored] for who in field}
    merits = {who: _merit(scores) for who, scores in rows.items()}
    order = sorted(merits.values())
    table = [
        Standing(who, 1 + bisect_left(order, merits[who]), _total(scores), scores)
        for who, scores in rows.items()
    ]
    return sorted(table, key=lambda standing: standing.place)


def _total(scores: list[Score | None]) -> int:
    return sum(score.points for score in scores if score)


def _merit(scores: list[Score | None]) -> tuple[int, list[float], list[float]]:
    """Points; then most firsts, most seconds and so on; then the latest round that differs."""
    places = [score.place if score else inf for score in scores]
    return -_total(scores), sorted(places), places[::-1]
