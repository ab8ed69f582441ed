"""Names why a move is the hint."""

from collections.abc import Sequence
from typing import Literal

from games.engine.cards import NEXT_UP, RANK
from games.engine.foresight import card_and_under, empty_columns, turning
from games.engine.progress import links
from games.engine.table import DEAL, FULL_RUN, Move, Shift, View

type Reason = Literal[
    "completes",
    "turns",
    "empties",
    "joins",
    "fills",
    "orders",
    "to_complete",
    "to_turn",
    "to_empty",
    "to_join",
    "makes_room",
    "deals",
    # With no move:
    "won",
    "stuck",
    "none_found",
]


def reason_for(moves: Sequence[Move], tables: Sequence[View]) -> Reason:
    """What the first move does or, if that is not plain, what the rest of the plan gains."""
    first, start, end = moves[0], tables[0], tables[-1]
    if first == DEAL:
        return "deals"
    effect = _effect(start, first)
    if effect in ("completes", "turns", "empties", "joins"):
        return effect
    if len(end.runs) > len(start.runs):
        return "to_complete"
    if turning(end):
        return "to_turn"
    if len(empty_columns(end)) > len(empty_columns(start)):
        return "to_empty"
    if links(end) > links(start):
        return "to_join"
    if effect == "fills" and moves[-1] != DEAL:
        return "makes_room"
    return effect


def _effect(view: View, move: Shift) -> Reason:
    source, target, count = move
    card, under = card_and_under(view, move)
    taker = view.columns[target]
    joins = bool(taker.up) and taker.up[-1] == NEXT_UP.get(card)
    if joins and taker.run + count == FULL_RUN:
        return "completes"
    if under is None and view.columns[source].down:
        return "turns"
    if not taker.up:
        return "fills"
    if under is None:
        return "empties"
    if joins and under != NEXT_UP[card]:
        return "joins"
    return "orders" if RANK[under] != RANK[card] + 1 else "makes_room"
