"""Reads of players."""

from datetime import timedelta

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


def search(term: str, most: int) -> list[int]:
    """The ids of players by key or by the start of a name. Joined by OR, these use no index."""
    members = User.objects.filter(folded_name__startswith=names.fold(term)).order_by("folded_name")
    guests = Player.objects.filter(user=None, name__istartswith=term)
    return [
        *Player.objects.filter(key=term).values_list("pk", flat=True),
        *members.values_list("player", flat=True)[:most],
        *guests.values_list("pk", flat=True)[:most],
    ]
