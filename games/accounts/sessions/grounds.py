"""What a socket's player was recognised by, and the check that it still stands."""

from collections.abc import Sequence
from typing import NamedTuple

from django.contrib.sessions.models import Session
from django.db.models import CharField
from django.db.models.functions import Cast, Concat
from django.utils import timezone

from games.accounts.models import Player


class Grounds(NamedTuple):
    session_key: str
    player_id: int
    stamp: str
    """The player's id with the hash of their password."""


def grounds_for(session_key: str, player: Player) -> Grounds:
    password = player.user.password if player.user else ""
    return Grounds(session_key, player.pk, f"{player.pk}{password}")


def lapsed(all_grounds: Sequence[Grounds]) -> set[Grounds]:
    """Those that no longer hold. It is one query, and decodes no session."""
    keys, ids, _ = zip(*all_grounds, strict=True)
    sessions = Session.objects.filter(pk__in=keys, expire_date__gt=timezone.now())
    players = Player.objects.filter(pk__in=ids, banned=False, deleted=False)
    stamps = players.exclude(user__is_active=False).values_list(
        Concat(Cast("pk", CharField()), "user__password")
    )
    standing = set(sessions.values_list("pk", flat=True).union(stamps, all=True))
    return {
        each
        for each in all_grounds
        if not (each.session_key in standing and each.stamp in standing)
    }
