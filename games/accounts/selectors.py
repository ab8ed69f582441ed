"""Reads of players."""

from datetime import timedelta

from django.db.models import Value
from django.db.models.functions import Length, StrIndex
from django.utils import timezone

from games.accounts import names
from games.accounts.models import Player, User


def is_taken(name: str, asker: Player | None = None) -> bool:
    """Only an account holds a name. Two guests may share one."""
    holders = User.objects.filter(folded_name=names.fold(name))
    return holders.exclude(pk__in=[asker.user_id] if asker and asker.user_id else []).exists()


def has_just_joined(name: str) -> bool:
    since = timezone.now() - timedelta(minutes=1)
    return User.objects.filter(folded_name=names.fold(name), date_joined__gt=since).exists()


def members_called(part: str, most: int) -> list[Player]:
    """Those with this in their name. A name that starts with it comes first, and a short one."""
    part = names.fold(part)
    holders = User.objects.filter(folded_name__contains=part)
    best = holders.order_by(
        StrIndex("folded_name", Value(part)), Length("folded_name"), "folded_name"
    )
    user_ids = list(best.values_list("pk", flat=True)[:most])
    players = {player.user_id: player for player in Player.objects.filter(user__in=user_ids)}
    return [players[user_id] for user_id in user_ids if user_id in players]


def search(term: str, most: int) -> list[int]:
    """The ids of players by key, by part of a member's name, or by the start of a guest's."""
    guests = Player.objects.filter(user=None, name__istartswith=term)
    return [
        *Player.objects.filter(key=term).values_list("pk", flat=True),
        *(player.pk for player in members_called(term, most)),
        *guests.values_list("pk", flat=True)[:most],
    ]
