"""A lesson is a practice game that starts from a table written out here, with a line to follow."""

import re
from collections import Counter
from dataclasses import dataclass
from functools import cached_property
from itertools import accumulate
from typing import TYPE_CHECKING, NamedTuple

from games.engine import deals
from games.engine.cards import CARDS, DECK_SIZE, Card, lay_out
from games.engine.deals import COLUMNS, Deal
from games.engine.table import Move, View, column_of, play

if TYPE_CHECKING:
    from django_stubs_ext import StrOrPromise

_FACE_DOWN = re.compile(r"#|\[\w\w\]")


@dataclass(frozen=True)
class Setting:
    columns: str
    """Like `## 9S 8H | | [JS] KS`. Each # is a face-down card, and so is a card in brackets."""
    stock: int
    runs: str
    suits: int
    shuffle: int = 1
    """The numbered deal in whose order the cards that are not named here lie."""
    next_row: str = ""
    """The cards that the stock gives first."""

    @cached_property
    def view(self) -> View:
        columns = [
            column_of(len(_FACE_DOWN.findall(text)), deals.from_text(_FACE_DOWN.sub("", text)))
            for text in self.columns.split("|")
        ]
        return View(tuple(columns), self.stock, tuple(self.runs))

    @cached_property
    def cards(self) -> Deal:
        """A whole deal that has the right cards wherever the table still hides one."""
        hidden = self._hidden()
        shown = [card for column in self.view.columns for card in column.up] + lay_out(self.runs)
        unnamed = iter(
            _without(deals.numbered(self.shuffle, self.suits), [*shown, *hidden.values()])
        )
        gone = iter(shown)
        return tuple(
            (hidden[place] or next(unnamed)) if place in hidden else next(gone)
            for place in range(DECK_SIZE)
        )

    def _hidden(self) -> dict[int, Card]:
        """By place in the deal. A card that is not named is ""."""
        stock = range(DECK_SIZE - COLUMNS * self.stock, DECK_SIZE)
        return (
            dict.fromkeys(stock, "")
            | dict(zip(stock, deals.from_text(self.next_row), strict=False))
            | {
                COLUMNS * depth + column: CARDS.get(mark.strip("[]"), "")
                for column, text in enumerate(self.columns.split("|"))
                for depth, mark in enumerate(_FACE_DOWN.findall(text))
            }
        )


def _without(cards: Deal, taken: list[Card]) -> list[Card]:
    left = Counter(cards) - Counter(taken)
    kept = []
    for card in cards:
        if left[card]:
            left[card] -= 1
            kept.append(card)
    return kept


class Goal(NamedTuple):
    """All of these at once, each counted from the lesson's start but for `empty`."""

    turned: int = 0
    completed: int = 0
    empty: int = 0


class Step(NamedTuple):
    move: Move
    words: StrOrPromise = ""
    """Said until a later step has others."""
    pointed: bool = False
    """Whether the move is shown unasked."""


@dataclass(frozen=True)
class Lesson:
    name: str
    title: StrOrPromise
    setting: Setting
    goal: Goal
    steps: tuple[Step, ...]

    @property
    def tables(self) -> list[View]:
        """Before each step, and after the last."""
        moves, cards = [step.move for step in self.steps], self.setting.cards
        return list(
            accumulate(moves, lambda view, move: play(view, move, cards), initial=self.setting.view)
        )
