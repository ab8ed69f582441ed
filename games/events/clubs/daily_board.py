"""A daily, among the members of a club."""

from datetime import date
from typing import NamedTuple

from games.accounts.models import Player
from games.dailies.models import Attempt
from games.events.models import Club
from games.play.outcome import outcome_of


class Line(NamedTuple):
    player: Player
    place: int | None
    ms: int | None
    moves: int | None
    outcome: str


def board(club: Club, day: date, suits: int) -> list[Line]:
    """The wins that the public board has, fastest first. Then everyone else who has played."""
    attempts = Attempt.objects.filter(daily__day=day, daily__suits=suits, listed=True)
    played = list(
        attempts.filter(player__clubs=club).select_related("player", "game").order_by("pk")
    )
    wins = sorted((each for each in played if each.counts), key=lambda each: each.ms or 0)
    places = {each: place for place, each in enumerate(wins, 1)}
    return [
        Line(each.player, places.get(each), each.ms, each.moves, outcome_of(each.game).words)
        for each in [*wins, *(each for each in played if each not in places)]
    ]
