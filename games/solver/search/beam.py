"""A beam's memory: its positions, the moves on offer, and the trail back to the start."""

from typing import Annotated, NamedTuple

import numpy as np

from games.engine.deals import COLUMNS
from games.solver.compiling import Array, dtype_of, kernel, kernel_inline, signed
from games.solver.search.layout import MOVE_BITS, POSITION, UNKNOWN_RANK, Position

BINS = 2048
NO_LIMIT = 1 << 22
"""Above every score."""
MOST_MOVES = 256
"""More than any position offers."""
_OFFERS_A_ROW = 48

# An offer is a move that is scored but not yet made: score << 40 | row << 17 | flag | move.
_SCORE_SHIFT, _ROW_SHIFT = 40, 17
COMPLETES_RUN = 1 << 16


class Notes:
    steps: Annotated[int, np.int64]
    """How much of the trail is used."""
    bins: Annotated[Array, np.int32, BINS + 1]
    first_of_rank: Annotated[Array, np.int64, UNKNOWN_RANK + 1]
    next_of_rank: Annotated[Array, np.int64, COLUMNS]
    """With `first_of_rank`, a chain of the columns whose top cards have one rank. -1 ends it."""


_NOTES = dtype_of(Notes)


class Beam(NamedTuple):
    rows: Array
    """Positions. The last one is for trying a move out."""
    offers: Array
    sorted_offers: Array
    seen: Array
    """Keys of the positions made so far. A new key overwrites an old one in the same slot."""
    family_sizes: Array
    trail: Array
    """Each entry is the step before << 16 | a move."""
    notes: Notes


def new_beam(rows: int, width: int, steps: int) -> Beam:
    offers = max(_OFFERS_A_ROW * width, rows) + 2 * MOST_MOVES
    return Beam(
        np.empty(rows + 1, POSITION),
        np.empty(offers, np.int64),
        np.empty(offers, np.int64),
        np.empty(1 << (32 * width).bit_length(), np.int32),
        np.empty(1 << (4 * width).bit_length(), np.int16),
        np.empty(steps, np.int64),
        np.zeros(1, _NOTES)[0],
    )


@kernel_inline
def offer_of(score: int, row: int, move: int) -> int:
    return score << _SCORE_SHIFT | row << _ROW_SHIFT | move


@kernel_inline
def score_of(offer: int) -> int:
    return offer >> _SCORE_SHIFT


@kernel_inline
def row_of(offer: int) -> int:
    return (offer & (1 << _SCORE_SHIFT) - 1) >> _ROW_SHIFT


@kernel_inline
def clear(array: Array) -> None:
    for index in range(len(array)):
        array[index] = 0


@kernel_inline
def is_new(seen: Array, key: int) -> bool:
    """Whether a position has not been seen. From now on it has."""
    slot, check = key >> 36 & len(seen) - 1, np.int32(key >> 4)
    known = seen[slot] == check
    seen[slot] = check
    return not known


@kernel_inline
def record(trail: Array, notes: Notes, position: Position, move: int) -> None:
    notes.steps += 1
    trail[notes.steps] = signed(position.step) << 16 | move
    position.step = notes.steps
    position.moves += 1


@kernel
def trace(trail: Array, position: Position, line: Array) -> int:
    """Writes the moves that led to a position, and returns their number."""
    step = signed(position.step)
    for index in range(position.moves - 1, -1, -1):
        line[index] = trail[step] & MOVE_BITS
        step = trail[step] >> 16
    return signed(position.moves)
