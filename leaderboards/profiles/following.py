"""Following other players, so that a board can show friends alone."""

from django.db.models import QuerySet
from django.utils.translation import gettext as _

from games.accounts.models import Player
from games.dailies import days
from games.dailies.models import Attempt, Daily
from games.live.refusal import Conflict
from games.play.models import Game
from games.play.outcome import COLUMNS
from leaderboards.models import Follow

MOST_FOLLOWED = 500


def follow(player: Player, other: Player) -> None:
    if other == player or not other.is_listed:
        raise Conflict(_("You can follow only other players who have an account."))
    if player.follows.count() >= MOST_FOLLOWED:
        limit = _("You can follow %(count)s players at most. Unfollow one first.")
        raise Conflict(limit % {"count": MOST_FOLLOWED})
    Follow.objects.get_or_create(follower=player, followed=other)


def unfollow(player: Player, other: Player) -> None:
    player.follows.filter(followed=other).delete()


def circle(player: Player | None) -> list[int]:
    """The ids of the player and of those they follow."""
    return [player.pk, *player.follows.values_list("followed", flat=True)] if player else []


def followed_by(player: Player, suits: int) -> list[tuple[Player, Game | None]]:
    """Each with their game of today's daily."""
    follows = player.follows.filter(followed__banned=False).values("followed")
    followed = list(Player.objects.filter(pk__in=follows).only("key", "name"))
    daily = Daily.objects.filter(day=days.today(), suits=suits).first()
    attempts = _attempts([each.pk for each in followed], daily) if daily else []
    games = {attempt.player_id: attempt.game for attempt in attempts}
    return [(each, games.get(each.pk)) for each in sorted(followed, key=_by_name)]


def unplaced(player_ids: list[int], daily: Daily) -> list[tuple[Player, Game]]:
    """Those who have played a daily, and are not on its board."""
    attempts = _attempts(player_ids, daily, "player__key", "player__name").select_related("player")
    found = [(each.player, each.game) for each in attempts.filter(listed=True, counts=False)]
    return sorted(found, key=lambda pair: (-pair[1].progress, _by_name(pair[0])))


def _attempts(player_ids: list[int], daily: Daily, *more: str) -> QuerySet[Attempt]:
    columns = [f"game__{name}" for name in (*COLUMNS, "progress", "wall_ms")]
    attempts = Attempt.objects.filter(player__in=player_ids, daily=daily).select_related("game")
    return attempts.only("player", *columns, *more)


def _by_name(player: Player) -> str:
    return player.name.casefold()
