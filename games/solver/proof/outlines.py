"""A far easier game that can be won whenever the real one can, for positions after the last deal.

A card is misplaced if it lies on a face-down card, or on one that is not one rank higher. With no
deal to come, such cards only get fewer. A position's outline is how many each column still has, and
how many runs of each suit are gone. It fixes which cards are open: the last misplaced card of each
column (its head), all that lies on it, and all of a column that has none.

In the easier game the open cards may be rearranged at will, as long as each but the heads lies on
one a rank higher or at the foot of a cleared column. If even so the goal is out of reach, then so
it is from every position with that outline, of which there may be millions.
"""

from typing import Annotated, NamedTuple

import numpy as np

from games.engine.cards import SUITS
from games.engine.deals import COLUMNS
from games.engine.table import FULL_RUN, RUNS_TO_WIN
from games.solver.compiling import Array, dtype_of, kernel, kernel_inline, scramble, signed
from games.solver.search.layout import (
    ACE,
    CARD_BITS,
    FLOOR,
    KING,
    MISPLACED,
    UNKNOWN_FACE,
    Pack,
    Position,
)

# Outlines and counts of cards are rows of four-bit digits. An outline has one for each column and
# then one for each suit. A count has one for each rank.
_SUITS = len(SUITS)
_LEVELS = 16
_ONE_OF_EACH_RANK = int("1" * FULL_RUN, 16)
_COLUMN_DIGITS = 16**COLUMNS - 1
_UNTRIED, _HOPEFUL, _HOPELESS = range(3)


class Levels:
    """Each column as it was at the start, by the number of misplaced cards that it has left."""

    head: Annotated[Array, np.int64, COLUMNS, _LEVELS]
    """The face of the head, or of the deepest card at level 0."""
    loose: Annotated[Array, np.int64, COLUMNS, _LEVELS, _SUITS]
    """The open cards other than the head, counted for each suit."""
    runs_wanted: Annotated[int, np.int64]
    known: Annotated[int, np.int64]
    """How many verdicts are stored."""
    suits: Annotated[Array, np.int64, _SUITS]
    path: Annotated[Array, np.int64, COLUMNS * _LEVELS + RUNS_TO_WIN]


_LEVELS_TYPE = dtype_of(Levels)


class Outlines(NamedTuple):
    levels: Levels
    verdicts: Array
    """A hash table of outline << 2 | verdict."""


def new_outlines(most: int) -> Outlines:
    return Outlines(np.zeros(1, _LEVELS_TYPE)[0], np.zeros(2 << most.bit_length(), np.int64))


@kernel_inline
def _digit(number: int, place: int) -> int:
    return number >> 4 * place & 15


@kernel_inline
def without_head(outline: int, column: int) -> int:
    return outline - (1 << 4 * column)


@kernel_inline
def with_run(outline: int, suit: int) -> int:
    return outline + (1 << 4 * (COLUMNS + suit))


@kernel
def first_outline(levels: Levels, position: Position, pack: Pack) -> int:
    """Fills in the levels, and returns the position's outline."""
    outline = 0
    for column in range(COLUMNS):
        card, level = signed(position.top[column]), 0
        while card != FLOOR:
            level += pack.link[card, position.under[card]] >= MISPLACED
            card = position.under[card] & CARD_BITS
        outline |= level << 4 * column
        card = signed(position.top[column])
        while card != FLOOR:
            face = levels.head[column, level] = signed(pack.face[card])
            level -= pack.link[card, position.under[card]] >= MISPLACED
            for lower in range(level + 1 if face != UNKNOWN_FACE else 0):
                levels.loose[column, lower, face // FULL_RUN] += 1 << 4 * (face % FULL_RUN)
            card = position.under[card] & CARD_BITS
    return outline


@kernel
def is_hopeful(outlines: Outlines, outline: int) -> bool:
    """False only if the goal is certainly out of reach. A depth-first search that remembers."""
    levels, verdicts = outlines
    depth, levels.path[0] = 0, outline
    while depth >= 0:
        current = levels.path[depth]
        verdict = _verdict(verdicts, current)
        if verdict == _UNTRIED:
            if 2 * levels.known >= len(verdicts):
                return True
            verdict, untried = _judge(outlines, current)
            if verdict == _UNTRIED:
                depth += 1
                levels.path[depth] = untried
                continue
            verdicts[_slot(verdicts, current)] = current << 2 | verdict
            levels.known += 1
        depth -= 1
    return _verdict(verdicts, outline) == _HOPEFUL


@kernel
def _slot(verdicts: Array, outline: int) -> int:
    slot = scramble(outline) >> 32 & len(verdicts) - 1
    while verdicts[slot] != 0 and verdicts[slot] >> 2 != outline:
        slot = slot + 1 & len(verdicts) - 1
    return slot


@kernel_inline
def _verdict(verdicts: Array, outline: int) -> int:
    return signed(verdicts[_slot(verdicts, outline)] & 3)


@kernel
def _judge(outlines: Outlines, outline: int) -> tuple[int, int]:
    """The verdict that follows from the next outlines, or else one of them to try first."""
    levels, verdicts = outlines
    if _is_goal(levels, outline):
        return _HOPEFUL, outline
    loose, places, room = _count_open_cards(levels, outline)
    for choice in range(COLUMNS + _SUITS):
        after = outline
        if choice >= COLUMNS:
            if _has_ranks_below(levels.suits[choice - COLUMNS], signed(FULL_RUN)):
                after = with_run(outline, choice - COLUMNS)
        elif _digit(outline, choice):
            suit, rank = divmod(levels.head[choice, _digit(outline, choice)], FULL_RUN)
            # A King that leaves with its run is freed here, and the run is taken as the next step.
            leaves = rank == KING and _has_ranks_below(levels.suits[suit], rank)
            if leaves or _can_move(rank, levels.suits[suit], loose, places, room):
                after = without_head(outline, choice)
        if after != outline and _verdict(verdicts, after) != _HOPELESS:
            return _verdict(verdicts, after), after
    return _HOPELESS, outline


@kernel_inline
def _is_goal(levels: Levels, outline: int) -> bool:
    runs, shows_unknown = 0, False
    for suit in range(_SUITS):
        runs += _digit(outline, COLUMNS + suit)
    for column in range(COLUMNS):
        shows_unknown |= levels.head[column, _digit(outline, column)] == UNKNOWN_FACE
    return runs >= levels.runs_wanted or shows_unknown or outline & _COLUMN_DIGITS == 0


@kernel_inline
def _count_open_cards(levels: Levels, outline: int) -> tuple[int, int, int]:
    """The loose cards, all open cards, and the cleared columns that the loose cards can spare.

    It also leaves the loose cards of each suit in `levels.suits`.
    """
    loose = heads = room = 0
    for suit in range(_SUITS):
        count = -_digit(outline, COLUMNS + suit) * _ONE_OF_EACH_RANK
        for column in range(COLUMNS):
            count += levels.loose[column, _digit(outline, column), suit]
        levels.suits[suit] = count
        loose += count
    for column in range(COLUMNS):
        if _digit(outline, column):
            heads += 1 << 4 * (levels.head[column, _digit(outline, column)] % FULL_RUN)
        else:
            room += 1
    for rank in range(FULL_RUN):
        room -= max(0, _digit(loose, rank) - _digit(loose + heads, rank + 1))
    return loose, loose + heads, room


@kernel_inline
def _can_move(rank: int, suit: int, loose: int, places: int, room: int) -> bool:
    """A head needs a place, and may carry only a run of its suit, with nothing else on top."""
    room -= _digit(loose, rank) >= _digit(places, rank + 1)
    if room != 0:
        return room > 0
    while rank != ACE and _digit(loose, rank - 1) >= _digit(places, rank):
        rank -= 1
        if _digit(suit, rank) == 0:
            return False
    return True


@kernel_inline
def _has_ranks_below(suit: int, rank: int) -> bool:
    whole = True
    for lower in range(rank):
        whole &= _digit(suit, lower) > 0
    return whole
