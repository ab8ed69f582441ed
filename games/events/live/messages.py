"""The event socket's message. It has no field for a card."""

from msgspec import Struct

from games.events.models import Phase
from games.play.messages import Message


class Line(Struct, gc=False):
    name: str
    points: int
    place: int


class Replay(Struct, gc=False):
    name: str
    place: int
    game: str


class EventMessage(Message):
    """What is the same for everyone. Each socket adds the fields of `Own`."""

    phase: Phase
    round: int
    """The one that is on, or else the last. 0 before the first."""
    rounds: int
    race: str | None
    standings: list[Line]
    gains: list[int]
    """For each line of the standings, its points from the last round."""
    playing: int
    """How many are in for the next round."""
    held: bool
    replay: Replay | None
    """The best game of the last round that anyone may see. None during a round."""
    plan: str
    """Changes when the name, the start or the terms do."""


class Own(Struct, gc=False):
    you: str | None
    """Your game in this round."""
    status: str | None
    """Of your entry: in, left or removed."""
    line: int | None
    """Your index in the standings."""
    entrants: list[int] | None
    """For a host, the id of each line."""
    next_ms: int | None
    """The time until the next round is due."""
