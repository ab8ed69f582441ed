"""What a position costs: a sum over its links, its columns' loads and its top cards."""

from typing import Annotated

import numpy as np

from games.engine.cards import DECK_SIZE
from games.engine.deals import COLUMNS
from games.solver.compiling import Array, dtype_of, kernel, kernel_inline, signed
from games.solver.search.layout import (
    CARD_BITS,
    FLOOR,
    KING,
    LINKS,
    MISPLACED,
    OFF_SUIT,
    ON_FLOOR,
    Pack,
    Position,
    next_in_stock,
)

LOADS = 256
LOAD_BITS = LOADS - 1


class Prices:
    """The costs for one stage of the game, made from a style's weights."""

    move: Annotated[int, np.int64]
    detour: Annotated[int, np.int64]
    """For each change of suit in a sequence that is shifted in one step. At 0, none is."""
    run: Annotated[int, np.int64]
    column_key: Annotated[Array, np.int64, COLUMNS]
    link: Annotated[Array, np.int16, LINKS]
    link_load: Annotated[Array, np.int16, LINKS]
    empty: Annotated[Array, np.int16, COLUMNS + 1]
    curve: Annotated[Array, np.float32, LOADS]
    """A column's cost by its load. It flattens, so that junk is best heaped on a few columns."""
    lands_suited: Annotated[int, np.int64]
    lands_off_suit: Annotated[int, np.int64]
    column_percent: Annotated[float, np.float32]
    percent_if_free: Annotated[float, np.float32]
    percent_if_king: Annotated[float, np.float32]
    percent_if_later_king: Annotated[float, np.float32]
    # `fit_to_stock` fills in these two.
    load: Annotated[Array, np.int16, COLUMNS, LOADS]
    top: Annotated[Array, np.int16, COLUMNS, FLOOR + 1]


PRICES = dtype_of(Prices)


@kernel
def fit_to_stock(prices: Prices, pack: Pack, stock: int) -> None:
    """Prices each column by the cards that are going to land on it."""
    for column in range(COLUMNS):
        share = _column_percent(prices, pack, stock, column) / 100 if stock else 1.0
        for load in range(LOADS):
            prices.load[column, load] = prices.curve[load] * share
        for card in range(DECK_SIZE if stock else 0):
            link = pack.link[next_in_stock(stock) + column, card]
            fit = prices.lands_suited if link < OFF_SUIT else prices.lands_off_suit
            prices.top[column, card] = -fit if link < ON_FLOOR else 0


@kernel
def _column_percent(prices: Prices, pack: Pack, stock: int, column: int) -> float:
    row = next_in_stock(stock)
    rank = pack.rank[row + column]
    free = False
    for other in range(row, row + COLUMNS):
        free |= pack.rank[other] == rank + 1
    percent = prices.column_percent + prices.percent_if_free * free
    percent += prices.percent_if_king * (rank == KING)
    for later in range(row + COLUMNS + column, DECK_SIZE, COLUMNS):
        percent += prices.percent_if_later_king * (pack.rank[later] == KING)
    return float(percent)


@kernel_inline
def link_key(pack: Pack, card: int, under: int, link: int) -> int:
    """Suited links are left out: a column's top card and its other links imply them."""
    return signed(pack.card_key[card] * pack.under_key[under] if link >= OFF_SUIT else 0)


@kernel
def rescore(position: Position, prices: Prices, pack: Pack) -> None:
    """Works out from scratch all that moves otherwise keep up to date."""
    score = prices.run * signed(position.runs) + prices.move * position.moves
    key = family = empty = 0
    for column in range(COLUMNS):
        card = signed(position.top[column])
        empty += card == FLOOR
        score += prices.top[column, card]
        column_key, load = pack.top_key[card], 0
        while card != FLOOR:
            under = signed(position.under[card])
            link = signed(pack.link[card, under])
            score += prices.link[link]
            load += prices.link_load[link]
            column_key += link_key(pack, card, under, link)
            family += pack.family_key[card] if link >= MISPLACED else 0
            card = under & CARD_BITS
        position.load[column] = load & LOAD_BITS
        score += prices.load[column, load & LOAD_BITS]
        key += column_key * prices.column_key[column]
    position.empty, position.key, position.family = empty, key, family
    position.score = score + prices.empty[empty]


@kernel
def reprice(position: Position, old: Prices, new: Prices) -> None:
    """A quick `rescore` between two prices of one stage, whose links cost the same."""
    score = position.score + new.empty[position.empty] - old.empty[position.empty]
    for column in range(COLUMNS):
        top, load = position.top[column], position.load[column]
        score += new.top[column, top] - old.top[column, top]
        score += new.load[column, load] - old.load[column, load]
    position.score = score
