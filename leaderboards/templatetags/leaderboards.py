"""Results for the win screen, and small questions that the boards' templates ask."""

from django import template

from games.accounts.models import Player
from games.play import access
from games.play.models import Game
from leaderboards import results, statistics, tally

register = template.Library()
register.simple_tag(statistics.personal_bests)


@register.simple_tag
def daily_result(game: Game) -> results.DailyResult | None:
    """None for a game that is not its player's ranked attempt."""
    tally.catch_up(game.player)
    attempt = results.attempts().filter(game=game).first()
    return results.result_of(attempt) if attempt else None


@register.filter
def may_watch(viewer: Player | None, game: Game) -> bool:
    return access.sight(viewer, game) == access.Sight.TABLE


@register.filter
def tenths(ms: int) -> int:
    return ms % 1000 // 100
