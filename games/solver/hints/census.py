"""Counts the visible cards of a position by rank and by suit.

A card is *open* when no misplaced card lies above it, so that moves which can be taken back may
reach it.
"""

from typing import Annotated

import numpy as np

from games.engine.cards import SUITS
from games.engine.deals import COLUMNS
from games.engine.table import FULL_RUN
from games.solver.compiling import Array, dtype_of, kernel, signed
from games.solver.search.layout import (
    FLOOR,
    MISPLACED,
    OFF_SUIT,
    ON_FLOOR,
    UNKNOWN_RANK,
    Pack,
    Position,
)

# What is counted for each rank.
SHOWN, OPEN, ON_TOP, COVERED, OPEN_MISPLACED, BURIED_MISPLACED, OPEN_OFF_SUIT, OPEN_ON_FLOOR = (
    range(8)
)
_COUNTS = 8


class Census:
    by_rank: Annotated[Array, np.uint8, UNKNOWN_RANK + 2, _COUNTS]
    """COVERED cards lie right under a misplaced card."""
    longest_run: Annotated[Array, np.uint8, len(SUITS)]
    # Sets of faces, one bit each.
    shown: Annotated[int, np.int64]
    shown_twice: Annotated[int, np.int64]
    open: Annotated[int, np.int64]
    in_suit: Annotated[int, np.int64]
    """The faces that lie on the next card of their suit."""


CENSUS = dtype_of(Census)


@kernel
def take_census(census: Census, position: Position, pack: Pack) -> None:
    for rank in range(UNKNOWN_RANK + 2):
        for count in range(_COUNTS):
            census.by_rank[rank, count] = 0
    for suit in range(len(census.longest_run)):
        census.longest_run[suit] = 0
    census.shown = census.shown_twice = census.open = census.in_suit = 0
    for column in range(COLUMNS):
        top = signed(position.top[column])
        if top != FLOOR and pack.rank[top] != UNKNOWN_RANK:
            census.by_rank[pack.rank[top], ON_TOP] += 1
            _count_column(census, position, pack, top)


@kernel
def _count_column(census: Census, position: Position, pack: Pack, card: int) -> None:
    is_open, covered, run = True, False, 1
    while card < FLOOR:
        under, rank, face = signed(position.under[card]), pack.rank[card], signed(pack.face[card])
        link, bit = pack.link[card, under], 1 << face
        census.shown_twice |= census.shown & bit
        census.shown |= bit
        census.open |= bit if is_open else 0
        census.by_rank[rank, SHOWN] += 1
        census.by_rank[rank, OPEN] += is_open
        census.by_rank[rank, COVERED] += covered
        covered = link >= MISPLACED
        if link < OFF_SUIT:
            census.in_suit |= bit
            run += 1
        else:
            suit = face // FULL_RUN
            census.longest_run[suit] = max(signed(census.longest_run[suit]), run)
            run = 1
            if covered:
                census.by_rank[rank, OPEN_MISPLACED if is_open else BURIED_MISPLACED] += 1
                is_open = False
            elif is_open:
                census.by_rank[rank, OPEN_OFF_SUIT if link < ON_FLOOR else OPEN_ON_FLOOR] += 1
        card = under
