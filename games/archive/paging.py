"""Pages of a list that is never counted, since a count would read a player's every game."""

from dataclasses import dataclass

from django.db.models import QuerySet

from games.play.models import Game


@dataclass(frozen=True)
class Page:
    games: list[Game]
    number: int
    has_next: bool


def page_of(games: QuerySet[Game], number: int, size: int) -> Page:
    start = (number - 1) * size
    found = list(games[start : start + size + 1])
    return Page(found[:size], number, len(found) > size)
