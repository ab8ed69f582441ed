"""How cards, positions and moves lie in memory.

The cards in play are numbered, with the stock last. A position is a linked list in which each card
names what it lies on, so a move of any size changes one link.
"""

from typing import Annotated

import numpy as np

from games.engine.cards import DECK_SIZE
from games.engine.deals import COLUMNS
from games.engine.table import FULL_RUN
from games.solver.compiling import Array, dtype_of, kernel_inline

ACE, KING = 0, FULL_RUN - 1
UNKNOWN_RANK = KING + 2
"""The rank of a card that the search may not see. No card fits on it."""
UNKNOWN_FACE = 4 * FULL_RUN
"""A known card's face is 13 × suit + rank."""

FLOOR = DECK_SIZE
"""What the deepest card of a column lies on, and the top of an empty column."""
FACE_DOWN = 128
"""Added to the number of the card underneath while that card is face down."""
CARD_BITS = FACE_DOWN - 1

# A link says how a card lies on what is under it. It is one of these plus the card's rank.
SUITED, OFF_SUIT, ON_FLOOR, ON_HIGHER, ON_LOWER, ON_DOWN, ON_DOWN_FIT, ON_DOWN_LOWER = range(
    0, 8 * FULL_RUN, FULL_RUN
)
LINKS = 8 * FULL_RUN
MISPLACED = ON_HIGHER
"""Links from here on come only from dealing. Once broken, no move can make them again."""

# In the search a move is card | source << 8 | target << 12. In a finished line the first byte
# holds the number of cards instead.
STAY, DEAL = 0xFFFF, 0xFFFE
MOVE_BITS = 0xFFFF


class Position:
    under: Annotated[Array, np.uint8, DECK_SIZE]
    top: Annotated[Array, np.uint8, COLUMNS]
    load: Annotated[Array, np.uint8, COLUMNS]
    """How much work each column would take to clear."""
    runs: Annotated[int, np.uint8]
    empty: Annotated[int, np.uint8]
    """How many columns are empty."""
    stock: Annotated[int, np.uint8]
    key: Annotated[int, np.int64]
    """A hash of the table."""
    family: Annotated[int, np.int64]
    """A hash of the set of misplaced cards. Positions of one family differ only in details."""
    score: Annotated[int, np.int64]
    """Lower is better. It includes the price of the moves made."""
    step: Annotated[int, np.int32]
    """Where the trail holds the move that led here."""
    moves: Annotated[int, np.int32]


class Pack:
    """What the search knows of each card."""

    face: Annotated[Array, np.uint8, FACE_DOWN]
    rank: Annotated[Array, np.uint8, FACE_DOWN]
    link: Annotated[Array, np.uint8, DECK_SIZE, 2 * FACE_DOWN]
    """By card and by what it lies on."""
    card_key: Annotated[Array, np.int64, DECK_SIZE]
    under_key: Annotated[Array, np.int64, 2 * FACE_DOWN]
    top_key: Annotated[Array, np.int64, FLOOR + 1]
    family_key: Annotated[Array, np.int64, DECK_SIZE]


POSITION = dtype_of(Position)
PACK = dtype_of(Pack)


@kernel_inline
def move_of(card: int, source: int, target: int) -> int:
    return card | source << 8 | target << 12


@kernel_inline
def parts_of(move: int) -> tuple[int, int, int]:
    return move & 255, move >> 8 & 15, move >> 12 & 15


@kernel_inline
def next_in_stock(stock: int) -> int:
    """The card that the next deal puts on the first column."""
    return DECK_SIZE - COLUMNS * stock
