"""A daily, among the members of a club."""

from datetime import date
from typing import NamedTuple

from games.accounts.models import Player
from games.dailies.models import Attempt, Daily
from games.events.models import Club
from games.play.outcome import COLUMNS, outcome_of


class Line(NamedTuple):
    player: Player
    place: int | None
    ms: int | None
    moves: int | None
    outcome: str


def board(club: Club, day: date, suits: int) -> list[Line]:
    """The wins that the public board has, fastest first. Then everyone else who has played."""
    # By the ids of both, or the database may walk everyone's attempts to find the members'.
    daily = Daily.objects.filter(day=day, suits=suits).first()
    members = list(club.memberships.values_list("player", flat=True))
    attempts = (
        Attempt.objects.filter(daily=daily, player__in=members) if daily else Attempt.objects.none()
    )
    columns = ("listed", "counts", "ms", "moves", "player__key", "player__name")
    found = attempts.select_related("player", "game").only(
        *columns, *(f"game__{name}" for name in COLUMNS)
    )
    played = sorted((each for each in found if each.listed), key=lambda each: each.pk)
    wins = sorted((each for each in played if each.counts), key=lambda each: each.ms or 0)
    times = [each.ms for each in wins]
    places = {each: 1 + times.index(each.ms) for each in wins}
    return [
        Line(each.player, places.get(each), each.ms, each.moves, outcome_of(each.game).words)
        for each in [*wins, *(each for each in played if each not in places)]
    ]
