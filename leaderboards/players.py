"""A player's rows on the boards, when they sign in or up, are banned, or leave."""

from collections.abc import Collection

from django.db import transaction
from django.db.models import Q

from games.accounts.models import Player
from games.accounts.services import lock
from games.dailies import days
from games.dailies.models import Attempt
from leaderboards.boards import rooms
from leaderboards.models import Follow, Record, Total
from leaderboards.tally.recount import recount


def take_in_guest(guest: Player, player: Player) -> None:
    """The guest's games and attempts have become the player's."""
    for suits in set(Record.objects.filter(player=guest).values_list("suits", flat=True)):
        recount([player], suits)
    forget_results([guest.pk])
    _announce_open_dailies(player)


def relist(player: Player) -> None:
    listed = player.is_listed
    for model in (Attempt, Record, Total):
        model.objects.filter(player=player, listed=not listed).update(listed=listed)
    _announce_open_dailies(player)


@transaction.atomic
def forget(player: Player) -> None:
    lock([player.pk])
    Follow.objects.filter(Q(follower=player) | Q(followed=player)).delete()
    forget_results([player.pk])
    _announce_open_dailies(player)


def forget_results(player_ids: Collection[int]) -> None:
    """These rows are no reason to keep a guest. One who is kept for their games loses none."""
    for model in (Record, Total):
        model.objects.filter(player__in=player_ids).delete()


def own_data(player: Player) -> dict[str, object]:
    records = Record.objects.filter(player=player).order_by("suits", "undo")
    figures = ("finished", "won", "won_with_help", "fastest_ms", "longest_wins", "longest_days")
    return {
        "records": list(records.values("suits", "undo", *figures)),
        "following": list(player.follows.values_list("followed__name", flat=True)),
    }


def _announce_open_dailies(player: Player) -> None:
    wins = Attempt.objects.filter(player=player, counts=True)
    recent = wins.filter(daily__day__gte=days.today() - days.DAY)
    for day, suits in recent.values_list("daily__day", "daily__suits"):
        rooms.announce_change(day, suits)
