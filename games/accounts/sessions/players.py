"""Finds the players of many sessions in two queries, for sockets that open in a crowd."""

from typing import Any

from django.contrib.auth import HASH_SESSION_KEY, SESSION_KEY
from django.contrib.sessions.models import Session
from django.db.models import Q
from django.utils import timezone
from django.utils.crypto import constant_time_compare

from games.accounts.identity import GUEST, note_visits
from games.accounts.models import Player
from games.accounts.sessions.store import SessionStore


def players_of_sessions(keys: list[str]) -> dict[str, Player]:
    """Agrees with `identity.current_player`. A session that stands for nobody is left out."""
    # PostgreSQL would fail everyone's query over one cookie with a NUL in it.
    live = Session.objects.filter(pk__in=filter(str.isalnum, keys), expire_date__gt=timezone.now())
    decode = SessionStore().decode
    sessions = {key: decode(data) for key, data in live.values_list("pk", "session_data")}
    user_ids = [data[SESSION_KEY] for data in sessions.values() if SESSION_KEY in data]
    guest_keys = [data[GUEST] for data in sessions.values() if GUEST in data]
    wanted = Q(user__in=user_ids) | Q(key__in=guest_keys)
    members, guests = {}, {}
    for player in Player.objects.filter(wanted, deleted=False).select_related("user"):
        if player.user:
            members[str(player.user_id)] = player
        else:
            guests[player.key] = player
    note_visits(guests.values())
    return {
        key: found
        for key, data in sessions.items()
        if (found := _member(data, members) or guests.get(data.get(GUEST, "")))
    }


def _member(session: dict[str, Any], members: dict[str, Player]) -> Player | None:
    """Django's own check of a session, by which a new password ends the old ones."""
    player = members.get(session.get(SESSION_KEY, ""))
    if not (player and player.user and player.user.is_active):
        return None
    proof = session.get(HASH_SESSION_KEY, "")
    return player if constant_time_compare(proof, player.user.get_session_auth_hash()) else None
