"""The table, and what a move or a deal does to it.

A `View` has no field for a hidden card. Face-down cards and the stock never change places, so
the rules look them up in the deal at the moment when they are shown.
"""

from collections.abc import Iterable
from typing import Final, Literal

from msgspec import Struct

from games.engine import deals
from games.engine.cards import NEXT_UP, RANK, RANKS, Card
from games.engine.deals import COLUMNS, Deal

type Shift = tuple[int, int, int]
"""Cards going between columns: from, to and how many."""

type Move = Shift | Literal["deal"]

type Rule = Literal[
    "no_column",
    "too_few",
    "not_a_run",
    "wrong_rank",
    "no_stock",
    "empty_column",
    "finished",
    "nothing_to_redo",
    "nothing_to_undo",
    "no_undo",
    "card_shown",
]

DEAL: Final = "deal"
FULL_RUN = len(RANKS)
RUNS_TO_WIN = 8


class IllegalMove(Exception):
    """An action breaks a `rule`. `code` is the coarser name that the protocol has for it."""

    def __init__(self, rule: Rule) -> None:
        super().__init__(rule)
        self.rule = rule
        self.code = rule if rule in ("empty_column", "finished") else "illegal"


class Column(Struct, frozen=True, gc=False):
    down: int
    """How many cards lie face down."""
    up: tuple[Card, ...]
    """The face-up cards, deepest first."""
    run: int
    """How many of the last cards form a run, and so can move together."""


class View(Struct, frozen=True, gc=False):
    """All that a player can see."""

    columns: tuple[Column, ...]
    stock: int
    """Deals left."""
    runs: tuple[str, ...]
    """The suit of each completed run."""


def opening(deal: Deal) -> View:
    rows = zip(deals.FACE_DOWN, deals.face_up_row(deal), strict=True)
    return View(tuple(column_of(down, (card,)) for down, card in rows), deals.STOCK_ROWS, ())


def column_of(down: int, up: tuple[Card, ...]) -> Column:
    start = len(up) - 1
    while start > 0 and NEXT_UP.get(up[start]) == up[start - 1]:
        start -= 1
    return Column(down, up, len(up) - start if up else 0)


def is_won(view: View) -> bool:
    return len(view.runs) == RUNS_TO_WIN


def can_deal(view: View) -> bool:
    if not view.stock:
        return False
    if all(column.up for column in view.columns):
        return True
    # With so few cards the columns could never all be filled, and the game would be stuck.
    return sum(column.down + len(column.up) for column in view.columns) < COLUMNS


def play(view: View, move: Move, deal: Deal) -> View:
    """The table after a move. Raises `IllegalMove`."""
    columns = list(view.columns)
    stock, runs = view.stock, view.runs
    changed = _deal_row(view, deal) if move == DEAL else _shift(view, *move)
    for place, up in changed:
        column = column_of(columns[place].down, up)
        if column.run == FULL_RUN:
            runs += (up[-1][1],)
            column = column_of(column.down, up[:-FULL_RUN])
        if column.down and not column.up:
            turned = deals.face_down_card(deal, place, column.down - 1)
            column = column_of(column.down - 1, (turned,))
        columns[place] = column
    return View(tuple(columns), stock - (move == DEAL), runs)


def play_line(view: View, line: Iterable[Move], deal: Deal) -> View:
    for move in line:
        view = play(view, move, deal)
    return view


def _shift(view: View, source: int, target: int, count: int) -> list[tuple[int, tuple[Card, ...]]]:
    if not (0 <= source < COLUMNS and 0 <= target < COLUMNS) or source == target:
        raise IllegalMove("no_column")
    giver, taker = view.columns[source], view.columns[target]
    if not 1 <= count <= len(giver.up):
        raise IllegalMove("too_few")
    if count > giver.run:
        raise IllegalMove("not_a_run")
    cards = giver.up[-count:]
    if taker.up and RANK[taker.up[-1]] != RANK[cards[0]] + 1:
        raise IllegalMove("wrong_rank")
    return [(source, giver.up[:-count]), (target, taker.up + cards)]


def _deal_row(view: View, deal: Deal) -> list[tuple[int, tuple[Card, ...]]]:
    if not view.stock:
        raise IllegalMove("no_stock")
    if not can_deal(view):
        raise IllegalMove("empty_column")
    row = deals.stock_cards(deal, view.stock)
    return [(place, (*column.up, row[place])) for place, column in enumerate(view.columns)]
