"""The hub room that hears when a daily's board has changed."""

from datetime import date

from games.live.rooms.hub import hub
from games.live.rooms.notes import Note

CHANGED = '{"type":"changed"}'


def daily_room(day: date, suits: int) -> str:
    return f"daily:{day}:{suits}"


def announce_change(day: date, suits: int) -> None:
    hub.announce(Note(daily_room(day, suits), CHANGED))
