"""Keeps the boards in step with what happens to players."""

from collections.abc import Collection

from django.db import transaction
from django.db.models import F, Q
from django.db.models.signals import post_save
from django.dispatch import receiver

from games.accounts.models import Player
from games.accounts.signals import (
    data_requested,
    guest_merging,
    guests_clearing,
    player_deleting,
    player_leaving,
)
from leaderboards import listing, merging, tally
from leaderboards.models import Attempt, Follow, Record, Total


@receiver(post_save, sender=Player)
def relist(
    instance: Player, created: bool, update_fields: frozenset[str] | None, **_: object
) -> None:
    if not created and (update_fields is None or update_fields & {"user", "banned", "deleted"}):
        listing.relist(instance)


@receiver(guest_merging)
def merge(guest: Player, player: Player, **_: object) -> None:
    merging.merge(guest, player)


@receiver([player_leaving, player_deleting])
@transaction.atomic
def forget(player: Player, **_: object) -> None:
    tally.lock([player.pk])
    Follow.objects.filter(Q(follower=player) | Q(followed=player)).delete()
    forget_results([player.pk])


@receiver(guests_clearing)
def forget_results(player_ids: Collection[int], **_: object) -> None:
    """These rows are no reason to keep a guest. One who is kept for their games loses none."""
    for model in (Attempt, Record, Total):
        model.objects.filter(player__in=player_ids).delete()


@receiver(data_requested)
def own_data(player: Player, **_: object) -> dict[str, object]:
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
