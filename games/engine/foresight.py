"""Plays moves on a table as the player foresees them: a card that would turn stays face down."""

from collections.abc import Iterable
from itertools import accumulate

from msgspec.structs import replace

from games.engine.cards import RANK, Card
from games.engine.deals import COLUMNS
from games.engine.table import DEAL, FULL_RUN, Column, Move, Shift, View, play

# The engine asks for a deal to turn cards from. What it takes from this one is hidden again.
_NO_DEAL = ("KS",) * (COLUMNS * FULL_RUN)


def after(view: View, move: Move) -> View:
    """Before a deal nothing can be foreseen, so that leaves the table as it is."""
    if move == DEAL:
        return view
    played = play(view, move, _NO_DEAL)
    columns = (
        new if new.down == old.down else Column(old.down, (), 0)
        for old, new in zip(view.columns, played.columns, strict=True)
    )
    return replace(played, columns=tuple(columns))


def turning(view: View) -> int:
    """How many cards are about to turn."""
    return sum(column.down > 0 and not column.up for column in view.columns)


def empty_columns(view: View) -> list[int]:
    return [place for place, column in enumerate(view.columns) if not column.down and not column.up]


def card_and_under(view: View, move: Shift) -> tuple[Card, Card | None]:
    """The deepest card that moves, and the face-up card that it leaves."""
    source, _, count = move
    up = view.columns[source].up
    return up[-count], up[-count - 1] if count < len(up) else None


def is_final(view: View, move: Move) -> bool:
    """Whether no line of moves could lead back from this move to the same table."""
    if move == DEAL:
        return True
    card, under = card_and_under(view, move)
    if under is not None and RANK[under] != RANK[card] + 1:
        return True
    result = after(view, move)
    return result.runs != view.runs or turning(result) > turning(view)


def tables_along(view: View, line: Iterable[Move]) -> tuple[View, ...]:
    return tuple(accumulate(line, after, initial=view))
