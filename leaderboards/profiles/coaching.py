"""A player's accuracy and luck over their latest games."""

from collections.abc import Callable
from statistics import fmean
from typing import NamedTuple

from django.utils.translation import ngettext

from games.accounts.models import Player
from games.archive import selectors
from games.archive.report import write_points
from games.play import access
from games.play.models import Game
from leaderboards import charts

_GAMES_SEARCHED = 100
_GAMES_OFFERED = 10
_FEWEST_MOVES = 20


class Trend(NamedTuple):
    accuracy: charts.Chart | None
    luck: charts.Chart | None
    unreviewed: list[Game]
    """Among the very latest, for their own player to ask about."""


def trend(subject: Player, suits: int, viewer: Player | None) -> Trend:
    """Of the games that anybody may review or, for the player, all that they may."""
    own = viewer == subject
    if not (own or subject.watchable):
        return Trend(None, None, [])
    latest = _latest(subject, suits)
    reviews, offered = selectors.coached(latest), latest[:_GAMES_OFFERED] if own else []
    needed = Game.objects.filter(pk__in={*reviews, *offered}).order_by("-played_at")
    games = [game for game in needed.select_related("deal") if access.may_have_cards(subject, game)]
    unreviewed = [game for game in games if game.pk not in reviews]
    accuracy, luck = [], []
    for game in reversed(games):
        if (review := reviews.get(game.pk)) and review.accuracy is not None and game.played_at:
            accuracy.append(charts.Point(game.played_at, review.accuracy))
            luck.append(charts.Point(game.played_at, review.luck))
    if not accuracy:
        return Trend(None, None, unreviewed)
    mean = ngettext(
        "%(mean)s in %(count)s reviewed game.",
        "%(mean)s on average over %(count)s reviewed games.",
        len(accuracy),
    )

    def chart(points: list[charts.Point], write: Callable[[int], str]) -> charts.Chart:
        average = write(round(fmean(point.value for point in points)))
        return charts.line_chart(mean % {"mean": average, "count": len(points)}, points, write)

    return Trend(chart(accuracy, "{}%".format), chart(luck, write_points), unreviewed)


def _latest(player: Player, suits: int) -> list[int]:
    """Practice is left out, because its cards may have been seen before."""
    games = player.games.exclude(status=Game.Status.PLAYING)
    games = games.filter(suits=suits, practice=False, moves__gte=_FEWEST_MOVES)
    return list(games.order_by("-played_at").values_list("pk", flat=True)[:_GAMES_SEARCHED])
