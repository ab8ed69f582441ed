"""What travels through the hub."""

from typing import Any, Protocol

from msgspec import Struct


class Note(Struct, frozen=True, gc=False, array_like=True):
    room: str
    text: str = ""
    """Encoded once, however many hear it."""
    seq: int = 0
    """Lets a listener drop what is older than its snapshot."""
    topic: str = ""
    """Of the notes that wait for the next tick, only the newest for a room and topic goes out."""
    facts: tuple[Any, ...] = ()
    """Plain values for listeners in the server, so that none has to parse `text`."""


class Listener(Protocol):
    def hear(self, note: Note) -> None:
        """Must be quick: every other listener is in line behind it."""
