"""A game so far: its table, the way back and forward, and the counts. A fold over its actions."""

from collections.abc import Iterable
from functools import reduce
from typing import Literal

from msgspec import Struct
from msgspec.structs import replace

from games.engine.deals import Deal
from games.engine.progress import face_down
from games.engine.table import IllegalMove, Move, View, is_won, opening, play

type Action = Move | Literal["undo", "redo", "restart", "resign", "expire"]
"""All that can happen in a game. Only the server sends `expire`, at a deadline."""

type Status = Literal["playing", "won", "lost"]
type UndoRule = Literal["free", "fair", "none"]

START_SCORE = 500
RUN_SCORE = 100
_KEEP_EVERY = 64


class State(Struct, frozen=True, gc=False):
    deal: Deal
    undo_rule: UndoRule
    view: View
    kept: tuple[View, ...]
    """Some of the tables along `line`, from the first to this one. See `_keep`."""
    line: tuple[Move, ...] = ()
    """The moves from the first table to this one, without those that were undone."""
    undone: tuple[Move, ...] = ()
    """What redo would play, in order."""
    status: Status = "playing"
    seq: int = 0
    """How many actions there have been."""
    moves: int = 0
    undos: int = 0
    floor: int = 0
    """How many moves of `line` the undo rule has made final."""

    @property
    def score(self) -> int:
        return START_SCORE - self.moves - self.undos + RUN_SCORE * len(self.view.runs)

    @property
    def can_undo(self) -> bool:
        return self.status == "playing" and len(self.line) > self.floor

    @property
    def can_restart(self) -> bool:
        return self.floor == 0 and self.can_undo

    @property
    def can_redo(self) -> bool:
        return self.status == "playing" and bool(self.undone)


def start(deal: Deal, undo_rule: UndoRule = "free", view: View | None = None) -> State:
    """At the deal's opening, or at another `view` of it, behind which there is no way back."""
    view = view or opening(deal)
    return State(deal, undo_rule, view, (view,))


def fold(
    deal: Deal, actions: Iterable[Action], undo_rule: UndoRule = "free", view: View | None = None
) -> State:
    return reduce(apply, actions, start(deal, undo_rule, view))


def apply(state: State, action: Action) -> State:
    """The game after an action. Raises `IllegalMove`."""
    if state.status != "playing":
        raise IllegalMove("finished")
    match action:
        case tuple() | "deal":
            return _advance(state, action, ())
        case "redo":
            if not state.undone:
                raise IllegalMove("nothing_to_redo")
            return _advance(state, state.undone[0], state.undone[1:])
        case "undo":
            return _go_back(state, len(state.line) - 1)
        case "restart":
            return _go_back(state, 0)
        case "resign" | "expire":
            return replace(state, status="lost", seq=state.seq + 1)


def _advance(state: State, move: Move, undone: tuple[Move, ...]) -> State:
    view = play(state.view, move, state.deal)
    line = state.line + (move,)  # noqa: RUF005 (unpacking would copy the line twice)
    rule = state.undo_rule
    final = rule == "none" or (rule == "fair" and _shows_a_card(state.view, view))
    return replace(
        state,
        view=view,
        kept=_keep(state.kept, len(line), view),
        line=line,
        undone=undone,
        status="won" if is_won(view) else "playing",
        seq=state.seq + 1,
        moves=state.moves + 1,
        floor=len(line) if final else state.floor,
    )


def _keep(kept: tuple[View, ...], depth: int, view: View) -> tuple[View, ...]:
    """Add the table after so many moves, and thin out those before it.

    A server holds thousands of games, so tables are kept closely only near the end, where an undo
    needs them. After 77 moves they are those after 0, 64, 72, 76 and 77.
    """
    return (*kept[: len(kept) + 1 - _stride(depth).bit_length()], view)


def _stride(depth: int) -> int:
    """How many moves lie between the table kept at this depth and the one kept before it."""
    return min(depth & -depth, _KEEP_EVERY)


def _shows_a_card(before: View, after: View) -> bool:
    return after.stock < before.stock or face_down(after) < face_down(before)


def _go_back(state: State, depth: int) -> State:
    if state.undo_rule == "none":
        raise IllegalMove("no_undo")
    if not state.line:
        raise IllegalMove("nothing_to_undo")
    if depth < state.floor:
        raise IllegalMove("card_shown")
    kept, reached = state.kept, len(state.line)
    while reached > depth:
        kept, reached = kept[:-1], reached - _stride(reached)
    for move in state.line[reached:depth]:
        reached += 1
        kept = _keep(kept, reached, play(kept[-1], move, state.deal))
    return replace(
        state,
        view=kept[-1],
        kept=kept,
        line=state.line[:depth],
        undone=state.line[depth:] + state.undone,
        seq=state.seq + 1,
        undos=state.undos + 1,
    )
