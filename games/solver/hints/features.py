"""Describes a position to the network, as facts about each column, rank and suit, and the whole.

A fact is a number: the start of its block in `BLOCKS` plus its value. The position is one in which
luck comes next, for either a card is about to turn or the player is about to deal.
"""

from itertools import accumulate
from typing import Annotated, NamedTuple

import numpy as np

from games.engine.cards import SUITS
from games.engine.deals import COLUMNS, FACE_DOWN_TOTAL
from games.engine.table import FULL_RUN, RUNS_TO_WIN
from games.solver.compiling import Array, dtype_of, kernel, kernel_inline, signed
from games.solver.hints import census as counted
from games.solver.hints.census import Census, take_census
from games.solver.search.layout import (
    CARD_BITS,
    FLOOR,
    KING,
    LINKS,
    MISPLACED,
    OFF_SUIT,
    UNKNOWN_RANK,
    Pack,
    Position,
)

_SUITS = len(SUITS)
_STAGES = 12  # deals left, and whether a deal comes next

GROUPS = COLUMNS + FULL_RUN + _SUITS + 1
_MOST_FACTS = 448


class Blocks(NamedTuple):
    """How many values each kind of fact has."""

    column_stage: int = _STAGES
    column_top: int = 2 * (UNKNOWN_RANK + 1)
    column_link: int = 3 * LINKS
    column_way_out: int = 3 * 8 * 4
    column_depth: int = 6 * 10
    column_misplaced: int = 6 * 8
    column_need: int = 2 * 6 * 4
    column_hope: int = 10
    rank_stage: int = _STAGES
    rank_name: int = FULL_RUN
    rank_places: int = 4 * 4
    rank_loose: int = 4 * 3
    rank_buried: int = 4 * 4
    rank_welcome: int = 2 * 9 * 4
    rank_hope: int = 9 * 4
    rank_surplus: int = 9
    suit_stage: int = _STAGES
    suit_shown: int = FULL_RUN + 1
    suit_shown_twice: int = FULL_RUN + 1
    suit_open: int = FULL_RUN + 1
    suit_links: int = FULL_RUN + 1
    suit_longest_run: int = FULL_RUN + 1
    table_empty: int = _STAGES * 5
    table_runs: int = 6 * (RUNS_TO_WIN + 1)
    table_face_down: int = FACE_DOWN_TOTAL + 1
    table_within_reach: int = 2 * 5
    table_turning: int = 6 * 3


BLOCKS = Blocks()
FACTS = sum(BLOCKS)
_AT = Blocks(*accumulate(BLOCKS[:-1], initial=0))


class Description:
    facts: Annotated[Array, np.uint16, _MOST_FACTS]
    ends: Annotated[Array, np.uint16, GROUPS]
    """Where the facts of each column, rank and suit end, and last those of the whole table."""
    count: Annotated[int, np.int64]


DESCRIPTION = dtype_of(Description)


@kernel_inline
def _add(out: Description, fact: int) -> None:
    out.facts[np.uint64(out.count)] = fact
    out.count += 1


@kernel_inline
def _upto(number: int, most: int) -> int:
    return max(0, min(signed(number), most))


@kernel_inline
def shows_unknown_card(position: Position, pack: Pack) -> bool:
    shows = False
    for top in position.top:
        shows |= pack.rank[top] == UNKNOWN_RANK
    return shows


@kernel
def describe(out: Description, census: Census, position: Position, pack: Pack) -> None:
    take_census(census, position, pack)
    turning = 0
    for top in position.top:
        turning += pack.rank[top] == UNKNOWN_RANK
    dealing = signed(turning == 0)
    stage = 2 * position.stock + dealing
    out.count = face_down = within_reach = 0
    for column in range(COLUMNS):
        down, lacking = _describe_column(out, census, position, pack, column, stage)
        face_down += down
        within_reach += down > 0 and lacking <= position.empty
        out.ends[column] = out.count
    for rank in range(FULL_RUN):
        _describe_rank(out, census, position, rank, stage)
        out.ends[COLUMNS + rank] = out.count
    for suit in range(_SUITS):
        _describe_suit(out, census, suit, stage)
        out.ends[COLUMNS + FULL_RUN + suit] = out.count
    _add(out, _AT.table_empty + 5 * stage + _upto(position.empty, 4))
    _add(out, _AT.table_runs + 6 * position.runs + position.stock)
    _add(out, _AT.table_face_down + _upto(face_down, FACE_DOWN_TOTAL))
    _add(out, _AT.table_within_reach + 2 * _upto(within_reach, 4) + dealing)
    _add(out, _AT.table_turning + 3 * _upto(turning, 5) + _upto(position.empty, 2))
    out.ends[GROUPS - 1] = out.count


@kernel_inline
def _describe_column(
    out: Description, census: Census, position: Position, pack: Pack, column: int, stage: int
) -> tuple[int, int]:
    """Returns the number of face-down cards, and of the runs above them that have nowhere to go."""
    card = signed(position.top[column])
    top_rank = KING + 1 if card == FLOOR else signed(pack.rank[card])
    runs = misplaced = lacking = hope = taken = 0
    while card != FLOOR and pack.rank[card] != UNKNOWN_RANK:
        rank, under = signed(pack.rank[card]), signed(position.under[card])
        link, depth = signed(pack.link[card, under]), min(misplaced, 2)
        _add(out, _AT.column_link + LINKS * depth + link)
        if link >= OFF_SUIT:
            places = census.by_rank[rank + 1, counted.ON_TOP] - signed(top_rank == rank + 1)
            has_place = places > (taken >> rank & 1)
            suit_is_open = rank < KING and census.open >> pack.face[card] + 1 & 1 == 1
            way_out = 4 * (8 * depth + link // FULL_RUN) + 2 * suit_is_open + has_place
            _add(out, _AT.column_way_out + way_out)
            if not has_place and lacking == 0:
                hope = 1 + _unseen(census, position, rank + 1)
            taken |= 1 << rank
            runs += 1
            lacking += not has_place
            misplaced += link >= MISPLACED
        card = under & CARD_BITS
    down = 0
    while card != FLOOR:
        down, card = down + 1, position.under[card] & CARD_BITS
    _add(out, _AT.column_stage + stage)
    _add(out, _AT.column_top + 2 * top_rank + (stage & 1))
    _add(out, _AT.column_depth + 10 * _upto(down, 5) + _upto(runs, 9))
    _add(out, _AT.column_misplaced + 8 * _upto(down, 5) + _upto(misplaced, 7))
    _add(out, _AT.column_need + 8 * _upto(lacking, 5) + 2 * _upto(position.empty, 3) + (down > 0))
    _add(out, _AT.column_hope + hope)
    return down, lacking


@kernel_inline
def _unseen(census: Census, position: Position, rank: int) -> int:
    left = RUNS_TO_WIN - signed(position.runs) - signed(census.by_rank[rank, counted.SHOWN])
    return max(left, 0) if rank <= KING else 0


@kernel_inline
def _describe_rank(
    out: Description, census: Census, position: Position, rank: int, stage: int
) -> None:
    """How the cards of a rank stand to those one higher, which are the places for them."""
    own, higher = census.by_rank[rank], census.by_rank[rank + 1]
    places, waiting = _upto(higher[counted.ON_TOP], 3), _upto(own[counted.OPEN_MISPLACED], 3)
    loose = 3 * _upto(own[counted.OPEN_OFF_SUIT], 3) + _upto(own[counted.OPEN_ON_FLOOR], 2)
    buried = 4 * _upto(own[counted.BURIED_MISPLACED], 3) + _upto(higher[counted.COVERED], 3)
    welcome = 8 * _unseen(census, position, rank) + 2 * places + (stage & 1)
    surplus = signed(higher[counted.OPEN]) - signed(own[counted.OPEN])
    _add(out, _AT.rank_stage + stage)
    _add(out, _AT.rank_name + rank)
    _add(out, _AT.rank_places + 4 * places + waiting)
    _add(out, _AT.rank_loose + loose)
    _add(out, _AT.rank_buried + buried)
    _add(out, _AT.rank_welcome + welcome)
    _add(out, _AT.rank_hope + 4 * _unseen(census, position, rank + 1) + waiting)
    _add(out, _AT.rank_surplus + _upto(surplus + 4, 8))


@kernel_inline
def _describe_suit(out: Description, census: Census, suit: int, stage: int) -> None:
    _add(out, _AT.suit_stage + stage)
    _add(out, _AT.suit_shown + _ranks_in(census.shown, suit))
    _add(out, _AT.suit_shown_twice + _ranks_in(census.shown_twice, suit))
    _add(out, _AT.suit_open + _ranks_in(census.open, suit))
    _add(out, _AT.suit_links + _ranks_in(census.in_suit, suit))
    _add(out, _AT.suit_longest_run + census.longest_run[suit])


_BITS_SET = np.bitwise_count(np.arange(1 << FULL_RUN))


@kernel_inline
def _ranks_in(faces: int, suit: int) -> int:
    return signed(_BITS_SET[faces >> FULL_RUN * suit & len(_BITS_SET) - 1])
