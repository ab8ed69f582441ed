"""Keeps the boards in step with what happens to players."""

from collections.abc import Collection

from django.db import transaction
from django.db.models import F, Q

from games.accounts.models import Player
from games.accounts.services import lock
from games.dailies.models import Attempt
from leaderboards import merging
from leaderboards.models import Follow, Record, Total


def merge(guest: Player, player: Player) -> None:
    merging.merge(guest, player)


@transaction.atomic
def forget(player: Player) -> None:
    lock([player.pk])
    Follow.objects.filter(Q(follower=player) | Q(followed=player)).delete()
    forget_results([player.pk])


def forget_results(player_ids: Collection[int]) -> None:
    """These rows are no reason to keep a guest. One who is kept for their games loses none."""
    for model in (Attempt, Record, Total):
        model.objects.filter(player__in=player_ids).delete()


def own_data(player: Player) -> dict[str, object]:
    attempts = Attempt.objects.filter(player=player).order_by("daily__day", "daily__suits")
    records = Record.objects.filter(player=player).order_by("suits")
    return {
        "dailies": list(
            attempts.values(
                "points", day=F("daily__day"), suits=F("daily__suits"), game_key=F("game__key")
            )
        ),
        "records": list(records.values("suits", "fastest_ms", "longest_wins", "longest_days")),
        "following": list(player.follows.values_list("followed__name", flat=True)),
    }
