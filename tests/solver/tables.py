"""Deals and positions for the solver's tests, and a slow, plain search to check it against."""

import random

from games.engine.cards import RANK, deck
from games.engine.choices import legal_moves
from games.engine.table import can_deal, opening, play

# Each row that comes face up holds no two neighbouring ranks, so nothing ever fits on anything.
_ODD = sorted(card for card in deck(4) if RANK[card] % 2)
_EVEN = sorted(card for card in deck(4) if not RANK[card] % 2)
DEAD_DEAL = (*_ODD[10:], *_EVEN[50:], *_ODD[:10], *_EVEN[:50])

# With "KS QS JS" alone on the table, the last row of this deal makes the last run.
SHORT_TABLE_DEAL = (*deck(1)[:94], *(rank + "S" for rank in "T98765432A"))


def moves_of(view):
    return [*legal_moves(view), *["deal"] * can_deal(view)]


def careless_game(deal, rng):
    """Random moves up to the last deal, and the table before and after each."""
    line, views = [], [opening(deal)]
    while views[-1].stock:
        line.append(rng.choice(moves_of(views[-1])))
        views.append(play(views[-1], line[-1], deal))
    return line, views


def reachable(view, deal, most):
    """All the different positions from a table on, or None if there are too many."""

    def identity(view):
        columns = [
            (tuple(deal[place : 10 * column.down : 10]), column.up)
            for place, column in enumerate(view.columns)
        ]
        return view.stock, tuple(columns if view.stock else sorted(columns))

    found, waiting = {identity(view)}, [view]
    while waiting and len(found) <= most:
        view = waiting.pop()
        for move in moves_of(view):
            after = play(view, move, deal)
            if identity(after) not in found:
                found.add(identity(after))
                waiting.append(after)
    return None if waiting else found


def with_hidden_cards_shuffled(deal, view):
    """Another deal, which differs only in the cards that are still hidden on a table."""
    places = [10 * row + c for c, column in enumerate(view.columns) for row in range(column.down)]
    places += range(104 - 10 * view.stock, 104)
    sources = dict(zip(places, random.Random(1).sample(places, len(places)), strict=True))
    other = tuple(deal[sources.get(place, place)] for place in range(104))
    assert other != deal
    return other
