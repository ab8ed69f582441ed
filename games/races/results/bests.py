"""A racer's best in a pool, to set the game that just ended beside."""

from typing import NamedTuple

from django.db.models import Max, Min, Q

from games.play.models import Game
from games.races.models import Race, Racer


class Best(NamedTuple):
    ms: int | None = None
    """Their fastest finish, if they have one."""
    progress: int | None = None
    """Otherwise, the furthest that they got."""
    is_new: bool = False
    """This game beat it."""


def best_before(game: Game, race: Race) -> Best:
    """Over the player's earlier races on fresh cards, with the same time and no hint."""
    if game.hints or game.practice or race.number:
        return Best()
    alike = {"race__suits": race.suits, "race__format": race.format, "race__minutes": race.minutes}
    earlier = Racer.objects.filter(
        player=game.player_id, game__lt=game.pk, game__hints=0, game__practice=False, **alike
    ).filter(race__number=None)
    best = earlier.aggregate(
        ms=Min("reached_ms", filter=Q(ending=Racer.Ending.FINISHED)), progress=Max("game__progress")
    )
    finished = game.runs >= race.terms.goal_runs
    if best["ms"] is not None:
        return Best(ms=best["ms"], is_new=finished and game.clock_ms < best["ms"])
    if not best["progress"]:
        return Best()
    return Best(progress=best["progress"], is_new=finished or game.progress > best["progress"])
