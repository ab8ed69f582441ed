"""Says in a few words why a move is the hint."""

from collections.abc import Sequence
from typing import Literal

from games.engine.cards import NEXT_UP, RANK, Card
from games.engine.deals import COLUMNS
from games.engine.table import DEAL, FULL_RUN, Move, Shift, View, play

Effect = Literal["completes", "turns", "empties", "joins", "fills", "uncovers"]

_DOES: dict[Effect, str] = {
    "completes": "Completes a run.",
    "turns": "Turns a card.",
    "empties": "Empties a column.",
    "joins": "Joins cards of one suit.",
    "fills": "Fills an empty column, so that you can deal.",
    "uncovers": "Puts a card in order.",
}
_PREPARES: dict[Effect, str] = {
    "completes": "Works towards completing a run.",
    "turns": "Works towards turning a card.",
    "empties": "Works towards emptying a column.",
    "joins": "Works towards joining cards of one suit.",
}
# The engine asks for a deal to turn cards from. Nothing here looks at a card that came from it.
_NO_DEAL = ("KS",) * (COLUMNS * FULL_RUN)


def reason_for(view: View, plan: Sequence[Move]) -> str:
    """What the first move does or, if that is not plain, what the plan is for."""
    if plan[0] == DEAL:
        return "Deal: there is no better move on the table."
    effects = []
    for move in plan:
        if move != DEAL:
            effects.append(_effect(view, move))
            view = after(view, move)
    first = effects[0]
    if first not in _PREPARES:
        for aim, words in _PREPARES.items():
            if aim in effects:
                return words
    if first == "fills" and plan[-1] != DEAL:
        return "Makes room to move."
    return _DOES[first] if first else "Makes room to move."


def after(view: View, move: Shift) -> View:
    """The table after a move. If the move turns a card, that card is a stand-in."""
    return play(view, move, _NO_DEAL)


def is_final(view: View, move: Move) -> bool:
    """Whether no line of moves could lead back from this move to the same table."""
    if move == DEAL or _effect(view, move) in ("completes", "turns"):
        return True
    card, under = _card_and_under(view, move)
    return under is not None and RANK[under] != RANK[card] + 1


def _card_and_under(view: View, move: Shift) -> tuple[Card, Card | None]:
    source, _, count = move
    up = view.columns[source].up
    return up[-count], up[-count - 1] if count < len(up) else None


def _effect(view: View, move: Shift) -> Effect | None:
    source, target, count = move
    card, under = _card_and_under(view, move)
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
    return "uncovers" if RANK[under] != RANK[card] + 1 else None
