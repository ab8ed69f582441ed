"""Hands a player all their data, or deletes it. The apps above take part through signals."""

from typing import Any, cast

import msgspec
from django.contrib.admin.models import LogEntry
from django.contrib.contenttypes.models import ContentType
from django.db import transaction

from games.accounts import names
from games.accounts.keys import new_key
from games.accounts.models import Player, User
from games.accounts.services import reconnect_sockets
from games.accounts.signals import data_requested, player_deleting, player_leaving


def export(player: Player) -> bytes:
    """A JSON document for people to read."""
    user = player.user
    sections: dict[str, Any] = {
        "account": {
            "name": player.name,
            "id": player.key,
            "guest": player.is_guest,
            "email": user.email if user else "",
            "created_at": player.created_at,
            "last_sign_in": user.last_login if user else None,
            "banned": player.banned,
        },
        "preferences": player.preferences,
    }
    for _, more in data_requested.send(Player, player=player):
        sections |= cast(dict[str, Any], more)
    return msgspec.json.format(msgspec.json.encode(sections))


def delete(player: Player) -> None:
    """If this is cut short, the account is still there to be deleted again."""
    player_leaving.send(Player, player=player)
    _close_account(player)


@transaction.atomic
def _close_account(player: Player) -> None:
    player_deleting.send(Player, player=player)
    User.objects.filter(player=player).delete()
    kind = ContentType.objects.get_for_model(Player)
    LogEntry.objects.filter(content_type=kind, object_id=str(player.pk)).delete()
    player.user, player.name, player.deleted, player.kept_until = None, names.DELETED, True, None
    player.choices, player.watchable = {}, False
    player.key = new_key()  # an old link to the profile would say whose results these were
    player.save()
    reconnect_sockets(player)
