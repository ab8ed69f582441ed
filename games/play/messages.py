"""Every message of the game socket. Cards leave the server only here, and only from a `View`."""

from typing import Annotated, Literal

from msgspec import Meta, Raw, Struct, field, json

from games.engine.choices import choices
from games.engine.deals import COLUMNS
from games.engine.progress import is_tidy, progress
from games.engine.state import Status
from games.engine.table import Column, Move, Shift, can_deal
from games.live.notes import Note
from games.live.refusal import Refusal
from games.play import log
from games.play.timed import TimedGame

# From the client

# Games in memory share one tuple for each move.
_SHIFTS = {action: action for action in log.CODES if isinstance(action, tuple)}
_Column = Annotated[int, Meta(ge=0, lt=COLUMNS)]


class Request(Struct, gc=False):
    do: Literal[
        "move", "deal", "undo", "redo", "restart", "resign",
        "hint", "solve", "finish",
        "pause", "resume", "ping",
    ]  # fmt: skip
    seq: Annotated[int, Meta(ge=0)] | None = None
    source: _Column | None = field(default=None, name="from")
    target: _Column | None = field(default=None, name="to")
    count: Annotated[int, Meta(ge=1)] | None = None

    def shift(self) -> Shift:
        if self.source is None or self.target is None or self.count is None:
            raise Refusal("A move needs `from`, `to` and `count`.")
        shift = self.source, self.target, self.count
        return _SHIFTS.get(shift, shift)


REQUESTS = json.Decoder(Request)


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


class ClockMessage(Message):
    clock_ms: int
    ticking: bool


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


class SavingMessage(Message):
    message: str = "Not saved yet, retrying."


class PongMessage(Message):
    pass


class RejectedMessage(Message):
    code: str
    message: str
    state: Raw | None


def state_message(game: TimedGame, now: int) -> StateMessage:
    state = game.state
    view = state.view
    playing = state.status == "playing"
    legal, best = choices(view) if playing else ([], [])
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
        clock_ms=game.clock.read(now),
        ticking=game.clock.running_since is not None,
    )


GAME_ROOMS = "game:"


def game_room(game_id: int) -> str:
    """Hears each new state of a game. Join it only for a viewer whom `access` allows."""
    return f"{GAME_ROOMS}{game_id}"


def state_note(game: TimedGame, now: int) -> Note:
    return Note(game_room(game.id), state_message(game, now).text(), game.state.seq)
