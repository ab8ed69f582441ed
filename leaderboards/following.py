"""Following other players, so that a board can show friends alone."""

from games.accounts.models import Player
from games.live.refusal import Conflict
from leaderboards import listing
from leaderboards.models import Follow

MOST_FOLLOWED = 500


def follow(player: Player, other: Player) -> None:
    if other == player or not listing.is_listed(other):
        raise Conflict("You can follow only other players who have an account.")
    if player.follows.count() >= MOST_FOLLOWED:
        raise Conflict(f"You can follow {MOST_FOLLOWED} players at most. Unfollow one first.")
    Follow.objects.get_or_create(follower=player, followed=other)


def unfollow(player: Player, other: Player) -> None:
    player.follows.filter(followed=other).delete()


def circle(player: Player | None) -> list[int]:
    """The ids of the player and of those they follow."""
    return [player.pk, *player.follows.values_list("followed", flat=True)] if player else []


def followed_by(player: Player) -> list[tuple[str, str]]:
    """The key and name of each."""
    follows = player.follows.filter(followed__banned=False).order_by("followed__name")
    return list(follows.values_list("followed__key", "followed__name"))
