"""Hub rooms whose sockets must reconnect, because what they may do has changed."""

from hashlib import sha256


def session_room(session_key: str) -> str:
    return f"session:{sha256(session_key.encode()).hexdigest()[:20]}"


def player_room(player_id: int) -> str:
    """The player's own sockets, and those of everyone who is watching them."""
    return f"player:{player_id}"
