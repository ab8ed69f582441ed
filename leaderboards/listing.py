"""Who appears on the public boards: players with an account, unless it is banned or deleted."""

from games.accounts.models import Player
from games.dailies import days
from games.dailies.models import Attempt
from leaderboards import rooms
from leaderboards.models import Record, Total


def is_listed(player: Player) -> bool:
    return not (player.is_guest or player.banned or player.deleted)


def relist(player: Player) -> None:
    """Bring a player's rows into line after a sign-up, a ban or a deletion."""
    listed = is_listed(player)
    changed = sum(
        model.objects.filter(player=player, listed=not listed).update(listed=listed)
        for model in (Attempt, Record, Total)
    )
    if changed:
        todays = Attempt.objects.filter(player=player, daily__day=days.today())
        for day, suits in todays.values_list("daily__day", "daily__suits"):
            rooms.announce_change(day, suits)
