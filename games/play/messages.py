"""Every message of the game socket. Cards leave the server only here, and only from a `View`."""

from typing import Annotated, Literal, cast

from django.utils.translation import gettext as _
from msgspec import Meta, Raw, Struct, field, json

from games.engine.choices import choices
from games.engine.deals import COLUMNS
from games.engine.progress import is_tidy, progress
from games.engine.state import Action, Status
from games.engine.table import Column, Move, Shift, can_deal
from games.live.refusal import Refusal
from games.live.requests import RequestId
from games.live.rooms.notes import Note
from games.play.clock import PAUSED, RUNNING, Clock
from games.play.stored import log
from games.play.timed import TimedGame

# From the client

# Games in memory share one tuple for each move.
_SHIFTS = {action: action for action in log.CODES if isinstance(action, tuple)}
_Column = Annotated[int, Meta(ge=0, lt=COLUMNS)]


class Request(Struct, gc=False):
    do: Literal[
        "move", "deal", "undo", "redo", "restart", "resign",
        "hint", "solve", "finish", "outlook",
        "pause", "resume", "away", "back", "ping",
    ]  # fmt: skip
    seq: Annotated[int, Meta(ge=0)] | None = None
    source: _Column | None = field(default=None, name="from")
    target: _Column | None = field(default=None, name="to")
    count: Annotated[int, Meta(ge=1)] | None = None
    id: RequestId = None

    def action(self) -> Action:
        if self.do != "move":
            return cast(Action, self.do)
        if self.source is None or self.target is None or self.count is None:
            raise Refusal("A move needs `from`, `to` and `count`.")
        shift = self.source, self.target, self.count
        return _SHIFTS.get(shift, shift)


class Envelope(Struct, gc=False):
    """What can be read of a message that is no `Request`."""

    do: str = ""


REQUESTS = json.Decoder(Request)
ENVELOPES = json.Decoder(Envelope)


class Stale(Refusal):
    code = "stale"

    def __init__(self, played: Action | None) -> None:
        super().__init__(_("Another tab played first. Here is the table as it stands."))
        self.played = played


# From the server


class Message(
    Struct, gc=False, tag_field="type", tag=lambda name: name.removesuffix("Message").lower()
):
    def text(self) -> str:
        return _encode(self).decode()


_encode = json.Encoder().encode


class StateMessage(Message):
    seq: int
    status: Status
    columns: tuple[Column, ...]
    stock: int
    runs: tuple[str, ...]
    legal: list[Shift]
    best: list[Shift]
    can_deal: bool
    can_undo: bool
    can_redo: bool
    can_restart: bool
    can_finish: bool
    moves: int
    undos: int
    score: int
    progress: int
    clock_ms: int
    ticking: bool
    paused: bool


class ClockMessage(Message):
    clock_ms: int
    ticking: bool
    paused: bool


class HintMessage(Message):
    seq: int
    move: Move | None
    reason: str


class VerdictMessage(Message):
    seq: int
    result: Literal["winnable", "lost", "unknown"]
    line: tuple[Move, ...] | None
    """A win from here or, if `back` is given, from that many undos back."""
    back: int | None


class LineMessage(Message):
    seq: int
    moves: tuple[Move, ...] | None


class OutlookMessage(Message):
    seq: int
    dead_end: bool
    """False says only that nothing was proved."""


class SavingMessage(Message):
    message: str


class RejectedMessage(Message):
    code: str
    message: str
    state: Raw | None
    played: Action | None
    """If the request is stale by one action, that action."""


def state_message(game: TimedGame, now: int) -> StateMessage:
    state = game.state
    view = state.view
    playing = state.status == "playing"
    legal, best = choices(view) if playing else ([], [])
    clock = game.clock
    return StateMessage(
        seq=state.seq,
        status=state.status,
        columns=view.columns,
        stock=view.stock,
        runs=view.runs,
        legal=legal,
        best=best,
        can_deal=playing and can_deal(view),
        can_undo=state.can_undo,
        can_redo=state.can_redo,
        can_restart=state.can_restart,
        can_finish=playing and game.solo and is_tidy(view),
        moves=state.moves,
        undos=state.undos,
        score=state.score,
        progress=progress(view),
        clock_ms=clock.read(now),
        ticking=clock.state == RUNNING,
        paused=clock.state == PAUSED,
    )


def clock_message(clock: Clock, now: int) -> ClockMessage:
    return ClockMessage(clock.read(now), clock.state == RUNNING, clock.state == PAUSED)


def with_clock(state: str, clock: Clock, now: int) -> str:
    """A state's text with another clock. Both messages end in the same fields."""
    reading = clock_message(clock, now).text()
    return state[: state.rindex('"clock_ms"')] + reading[reading.index('"clock_ms"') :]


GAME_ROOMS = "game:"


def game_room(game_id: int) -> str:
    """Hears each new state of a game. Join it only for a viewer whom `access` allows."""
    return f"{GAME_ROOMS}{game_id}"


def state_note(game: TimedGame, now: int) -> Note:
    state = state_message(game, now)
    facts = (*game.clock, state.status, state.progress, len(state.runs), state.moves)
    return Note(game_room(game.id), state.text(), state.seq, facts=facts)


def clock_note(game_id: int, clock: Clock) -> Note:
    """A solo clock has stopped or started."""
    return Note(game_room(game_id), topic="clock", facts=tuple(clock))


def clock_of(note: Note) -> Clock:
    return Clock(*note.facts[:3])


def numbers_of(note: Note) -> tuple[Status, int, int, int]:
    """What anyone may see of a state: its status, progress, runs and moves."""
    return note.facts[3:]
