"""Every message of the race sockets. None has a field for a card."""

from typing import Annotated, Literal, get_args

from django.utils.translation import gettext_lazy as _
from msgspec import Meta, Struct, json

from games.engine.state import Status
from games.play.messages import Message
from games.races.models import Phase

# Faces, because even systems without an emoji font have those.
Emoji = Literal["😀", "😎", "😅", "😱", "😭", "😮"]
_MEANINGS = (_("Hello"), _("Going well"), _("Phew"), _("Oh no"), _("Stuck"), _("Well played"))
REACTIONS = dict(zip(get_args(Emoji), _MEANINGS, strict=True))

# From the client


class Request(Struct, gc=False, tag_field="do", tag=str.lower):
    pass


class Ping(Request):
    pass


class Ready(Request):
    ready: bool = True


class Remove(Request):
    seat: Annotated[int, Meta(ge=1, le=2**63 - 1)]


class React(Request):
    emoji: Emoji


REQUESTS: json.Decoder[Ping | Ready | Remove | React] = json.Decoder(Ping | Ready | Remove | React)


# From the server


class RacerView(Struct, gc=False):
    seat: int
    name: str
    role: Literal["member", "guest", "bot", "recording"]
    game: str | None
    ready: bool
    place: int | None
    rating_change: int | None
    lane: int
    """From 0, in the order of the seats."""
    rank: int = 0
    """From 1, as things stand. No two share one."""
    online: bool = True
    status: Status = "playing"
    progress: int = 0
    runs: int = 0
    moves: int = 0
    time_ms: int | None = None
    """When their game ended."""


class RaceMessage(Message):
    """Each socket adds `you` and `seat`."""

    phase: Phase
    terms: list[str] | None
    """In words. They are sent only in the lobby, where they can change."""
    clock_ms: int | None
    """Negative during the countdown."""
    limit_ms: int
    host: int | None
    racers: list[RacerView]
    """Of a large field, only the leaders and those around the viewer."""
    count: int
    playing: int
    watchers: int
    void: bool
    rematch: int
    """How many are waiting for the rematch."""
    scored: int
    """In a rematch's lobby, how many places count in its running score so far."""


class ReactionMessage(Message):
    seat: int
    emoji: Emoji


class WaitingMessage(Message):
    rating: int


class MatchedMessage(Message):
    race: str
    game: str
