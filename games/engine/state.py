"""A game so far: its table, the way back and forward, and the counts. A fold over its actions."""

from __future__ import annotations

from collections.abc import Iterable
from typing import Literal, TypeAlias

from msgspec import Struct
from msgspec.structs import replace

from games.engine.deals import Deal
from games.engine.progress import face_down
from games.engine.table import IllegalMove, Move, View, is_won, opening, play

Action: TypeAlias = Move | Literal["undo", "redo", "restart", "resign", "expire"]
"""All that can happen in a game. Only the server sends `expire`, at a deadline."""

Status: TypeAlias = Literal["playing", "won", "lost"]
UndoRule: TypeAlias = Literal["free", "fair", "none"]

START_SCORE = 500
RUN_SCORE = 100
# A server holds thousands of games. Keeping one table in eight takes a third of the memory, and
# an undo replays the few moves since.
_KEEP_EVERY = 8


class Step(Struct, frozen=True):
    """A move of the line that leads to the table, linked to the one before."""

    move: Move
    earlier: Step | None
    depth: int
    kept: View | None


class Undone(Struct, frozen=True):
    """A move that redo would play, linked to the one after."""

    move: Move
    later: Undone | None


class State(Struct, frozen=True):
    deal: Deal
    undo_rule: UndoRule
    view: View
    last: Step | None = None
    undone: Undone | None = None
    status: Status = "playing"
    seq: int = 0
    """How many actions there have been."""
    moves: int = 0
    undos: int = 0
    floor: int = 0
    """The depth that the undo rule allows going back to."""

    @property
    def score(self) -> int:
        return START_SCORE - self.moves - self.undos + RUN_SCORE * len(self.view.runs)

    @property
    def can_undo(self) -> bool:
        return self.status == "playing" and self.last is not None and self.last.depth > self.floor

    @property
    def can_restart(self) -> bool:
        return self.can_undo and self.floor == 0

    @property
    def can_redo(self) -> bool:
        return self.status == "playing" and self.undone is not None


def start(deal: Deal, undo_rule: UndoRule = "free") -> State:
    return State(deal, undo_rule, opening(deal))


def fold(deal: Deal, actions: Iterable[Action], undo_rule: UndoRule = "free") -> State:
    state = start(deal, undo_rule)
    for action in actions:
        state = apply(state, action)
    return state


def apply(state: State, action: Action) -> State:
    """The game after an action. Raises `IllegalMove`."""
    if state.status != "playing":
        raise IllegalMove("This game is over.", "finished")
    match action:
        case tuple() | "deal":
            return _advance(state, action, None)
        case "redo":
            if state.undone is None:
                raise IllegalMove("There is nothing to redo.")
            return _advance(state, state.undone.move, state.undone.later)
        case "undo":
            return _go_back(state, max(_depth(state) - 1, 0))
        case "restart":
            return _go_back(state, 0)
        case "resign" | "expire":
            return replace(state, status="lost", seq=state.seq + 1)


def line(state: State) -> list[Move]:
    """The moves from the opening to the table, without those that were undone."""
    moves, step = [], state.last
    while step:
        moves.append(step.move)
        step = step.earlier
    return moves[::-1]


def _depth(state: State) -> int:
    return state.last.depth if state.last else 0


def _advance(state: State, move: Move, undone: Undone | None) -> State:
    view = play(state.view, move, state.deal)
    depth = _depth(state) + 1
    rule = state.undo_rule
    final = rule == "none" or (rule == "fair" and _shows_a_card(state.view, view))
    return replace(
        state,
        view=view,
        last=Step(move, state.last, depth, None if depth % _KEEP_EVERY else view),
        undone=undone,
        status="won" if is_won(view) else "playing",
        seq=state.seq + 1,
        moves=state.moves + 1,
        floor=depth if final else state.floor,
    )


def _shows_a_card(before: View, after: View) -> bool:
    return after.stock < before.stock or face_down(after) < face_down(before)


def _go_back(state: State, depth: int) -> State:
    if state.undo_rule == "none":
        raise IllegalMove("This game is played without undo.")
    if state.last is None:
        raise IllegalMove("There is nothing to undo.")
    if depth < state.floor:
        raise IllegalMove("In this game, undo stops at the last newly shown card.")
    step: Step | None = state.last
    undone = state.undone
    while step and step.depth > depth:
        undone = Undone(step.move, undone)
        step = step.earlier
    return replace(
        state,
        view=_view_at(step, state.deal),
        last=step,
        undone=undone,
        seq=state.seq + 1,
        undos=state.undos + 1,
    )


def _view_at(step: Step | None, deal: Deal) -> View:
    if step is None:
        return opening(deal)
    return step.kept or play(_view_at(step.earlier, deal), step.move, deal)
