"""Hands a player all their data."""

from typing import Any

import msgspec
from django.conf import settings

from games.accounts.lifecycle import steps
from games.accounts.models import Player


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
    for more in steps.run(settings.DOWNLOAD_STEPS, player):
        sections |= more
    return msgspec.json.format(msgspec.json.encode(sections))
