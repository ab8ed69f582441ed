"""Hands a player all their data, as a JSON document for people to read."""

from collections.abc import Iterator
from typing import Any

import msgspec
from django.conf import settings

from games.accounts.lifecycle import steps
from games.accounts.models import Player


def export(player: Player) -> Iterator[bytes]:
    """In pieces, each quick to make, so that neither memory nor anyone's wait grows with it."""
    before = b"{"
    for name, section in _sections(player).items():
        yield b"%b\n  %b: " % (before, msgspec.json.encode(name))
        yield from _long_list(section) if isinstance(section, Iterator) else [_indented(section)]
        before = b","
    yield b"\n}"


def _sections(player: Player) -> dict[str, Any]:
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
    return sections


def _long_list(batches: Iterator[list[object]]) -> Iterator[bytes]:
    before = b""
    yield b"["
    for batch in filter(None, batches):
        yield before + _indented(batch).removeprefix(b"[").removesuffix(b"\n  ]")
        before = b","
    yield b"\n  ]"


def _indented(value: object) -> bytes:
    return msgspec.json.format(msgspec.json.encode(value)).replace(b"\n", b"\n  ")
