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
