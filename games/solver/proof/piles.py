"""Gives every different column its own small number, so that a position is ten exact numbers.

A pile is a run and the pile under it. Its number is its slot in a hash table that holds the whole
description, so two columns have one number only if they hold the same cards.
"""

from games.engine.table import FULL_RUN
from games.solver.compiling import Array, kernel, kernel_inline, scramble, signed

PILE_SLOTS = 1 << 16
MOST_PILES = PILE_SLOTS * 3 // 4
EMPTY = 0
"""The pile of an empty column. Its slot counts the piles instead."""


@kernel_inline
def below_of(piles: Array, pile: int) -> int:
    return signed(piles[pile] >> 16)


@kernel_inline
def hides_card(piles: Array, pile: int) -> int:
    """1 if the run lies on a face-down card."""
    return signed(piles[pile] >> 12 & 1)


@kernel_inline
def length_of(piles: Array, pile: int) -> int:
    return signed(piles[pile] >> 8 & 15)


@kernel_inline
def face_of(piles: Array, pile: int) -> int:
    """The face of the top card."""
    return signed(piles[pile] & 255)


@kernel_inline
def is_misplaced(piles: Array, pile: int) -> bool:
    """Whether the run lies on a face-down card, or on one that is not one rank higher."""
    below, wanted = below_of(piles, pile), face_of(piles, pile) % FULL_RUN + length_of(piles, pile)
    fits = face_of(piles, below) % FULL_RUN == wanted
    return below != EMPTY and (hides_card(piles, pile) == 1 or not fits)


@kernel
def pile_of(piles: Array, below: int, hides: int, length: int, face: int) -> int:
    description = below << 16 | hides << 12 | length << 8 | face
    slot = scramble(description) >> 40 & PILE_SLOTS - 1
    while slot == EMPTY or piles[slot] not in (0, description):
        slot = slot + 1 & PILE_SLOTS - 1
    piles[EMPTY] += piles[slot] == 0
    piles[slot] = description
    return slot


@kernel_inline
def lift(piles: Array, pile: int, count: int) -> int:
    """What is left when `count` cards of the top run leave."""
    length, below = length_of(piles, pile), below_of(piles, pile)
    if count == length:
        return below
    face = face_of(piles, pile) + count
    return pile_of(piles, below, hides_card(piles, pile), length - count, face)


@kernel
def land(piles: Array, pile: int, count: int, face: int) -> tuple[int, int]:
    """The pile after a run that ends in `face` lands on it, and 1 if that completed a run."""
    joins = face_of(piles, pile) == face + count and face % FULL_RUN + count < FULL_RUN
    if pile == EMPTY or not joins:
        return pile_of(piles, pile, signed(0), count, face), 0
    length, below = length_of(piles, pile) + count, below_of(piles, pile)
    if length == FULL_RUN:
        return below, 1
    return pile_of(piles, below, hides_card(piles, pile), length, face), 0
