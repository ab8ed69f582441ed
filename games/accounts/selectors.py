"""Reads of players."""

from games.accounts import names
from games.accounts.models import Player, User


def is_taken(name: str, asker: Player | None = None) -> bool:
    """Only an account holds a name. Two guests may share one."""
    holders = User.objects.filter(folded_name=names.fold(name))
    return holders.exclude(pk__in=[asker.user_id] if asker and asker.user_id else []).exists()
