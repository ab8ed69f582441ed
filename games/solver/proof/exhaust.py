"""Visits every position that can be reached, nearest first.

A lost verdict rests on this, so nothing here is approximate: positions are compared whole. Moves
are left out only after the last deal, if they merely reorder the columns or lead to an outline that
is proved hopeless.
"""

from typing import Annotated, NamedTuple

import numpy as np

from games.engine.deals import COLUMNS
from games.engine.table import FULL_RUN, RUNS_TO_WIN, Move
from games.solver.compiling import (
    Array,
    dtype_of,
    kernel,
    kernel_entry,
    kernel_inline,
    scramble,
    signed,
)
from games.solver.proof.outlines import (
    Outlines,
    first_outline,
    is_hopeful,
    new_outlines,
    with_run,
    without_head,
)
from games.solver.proof.piles import (
    EMPTY,
    MOST_PILES,
    PILE_SLOTS,
    face_of,
    is_misplaced,
    land,
    length_of,
    lift,
    pile_of,
)
from games.solver.search.layout import (
    CARD_BITS,
    DEAL,
    FACE_DOWN,
    FLOOR,
    UNKNOWN_FACE,
    Pack,
    Position,
    move_of,
    next_in_stock,
)
from games.solver.search.packing import unpack_line

_EXHAUSTED, _OUT_OF_ROOM = -1, -2
_NODES_AN_OUTLINE = 4
_NO_OUTLINE = -1
_MOST_MOVES = COLUMNS * COLUMNS * FULL_RUN


class Node:
    piles: Annotated[Array, np.uint16, COLUMNS]
    stock: Annotated[int, np.uint8]
    runs: Annotated[int, np.uint8]
    move: Annotated[int, np.uint16]
    parent: Annotated[int, np.int32]
    outline: Annotated[int, np.int64]
    """Kept only by a search that starts after the last deal."""


_NODE = dtype_of(Node)


class Graph(NamedTuple):
    nodes: Array
    slots: Array
    """A hash table of part of a node's hash << 32 | 1 + its index."""
    piles: Array
    outlines: Outlines


class Outcome(NamedTuple):
    line: tuple[Move, ...] | None
    """The shortest way to the goal."""
    exhausted: bool
    """Whether it is certain that there is no way."""


def exhaust(
    position: Array, pack: Array, most_nodes: int, runs: int = RUNS_TO_WIN, prune: bool = True
) -> Outcome:
    """Looks for a position with this many completed runs, or one that shows an unknown card."""
    graph = Graph(
        np.empty(most_nodes + _MOST_MOVES, _NODE),
        np.zeros(1 << (3 * (most_nodes + _MOST_MOVES) // 2).bit_length(), np.int64),
        np.zeros(PILE_SLOTS, np.int64),
        new_outlines(most_nodes // _NODES_AN_OUTLINE),
    )
    index = _explore(graph, position[0], pack[0], runs, prune)
    if index < 0:
        return Outcome(None, index == _EXHAUSTED)
    codes = []
    while index:
        codes.append(int(graph.nodes[index]["move"]))
        index = int(graph.nodes[index]["parent"])
    return Outcome(unpack_line(reversed(codes)), False)


@kernel_entry
def _explore(graph: Graph, position: Position, pack: Pack, runs: int, prune: bool) -> int:
    root = graph.nodes[0]
    root.stock, root.runs = position.stock, position.runs
    for column in range(COLUMNS):
        root.piles[column] = _pile_of_column(graph.piles, position, pack, column)
    root.outline, graph.outlines.levels.runs_wanted = _NO_OUTLINE, runs
    if prune and not root.stock:
        root.outline = first_outline(graph.outlines.levels, position, pack)
        if not is_hopeful(graph.outlines, root.outline):
            return _EXHAUSTED
    index, count = signed(0), _keep_if_new(graph, signed(0))
    while index < count:
        node = graph.nodes[index]
        if node.runs >= runs or _shows_unknown_card(graph.piles, node):
            return index
        if count + _MOST_MOVES > len(graph.nodes) or graph.piles[EMPTY] > MOST_PILES:
            return _OUT_OF_ROOM
        for source in range(COLUMNS):
            count = _add_moves(graph, index, count, source)
        if _can_deal(node):
            count = _add_deal(graph, index, count, pack)
        index += 1
    return _EXHAUSTED


@kernel
def _pile_of_column(piles: Array, position: Position, pack: Pack, column: int) -> int:
    pile, placed = signed(EMPTY), signed(FLOOR)
    while placed != position.top[column]:
        card = signed(position.top[column])
        while position.under[card] & CARD_BITS != placed:
            card = position.under[card] & CARD_BITS
        if position.under[card] >= FACE_DOWN:
            pile = pile_of(piles, pile, signed(1), signed(1), signed(pack.face[card]))
        else:
            pile, _ = land(piles, pile, signed(1), signed(pack.face[card]))
        placed = card
    return pile


@kernel_inline
def _shows_unknown_card(piles: Array, node: Node) -> bool:
    shows = False
    for pile in node.piles:
        shows |= pile != EMPTY and face_of(piles, pile) == UNKNOWN_FACE
    return shows


@kernel_inline
def _can_deal(node: Node) -> bool:
    filled = True
    for pile in node.piles:
        filled &= pile != EMPTY
    on_table = next_in_stock(signed(node.stock)) - FULL_RUN * node.runs
    return node.stock > 0 and (filled or on_table < COLUMNS)


@kernel_inline
def _add_moves(graph: Graph, index: int, count: int, source: int) -> int:
    piles, node = graph.piles, graph.nodes[index]
    pile = signed(node.piles[source])
    if pile == EMPTY:
        return count
    face, length = face_of(piles, pile), length_of(piles, pile)
    tried_empty = False
    for target in range(COLUMNS):
        onto = node.piles[target]
        if onto != EMPTY:
            cards = face_of(piles, onto) % FULL_RUN - face % FULL_RUN
            if 1 <= cards <= length:
                count = _add_move(graph, index, count, source, target, cards)
        elif node.stock > 0 or not tried_empty:
            tried_empty = True
            for cards in range(1, length + 1):
                count = _add_move(graph, index, count, source, target, cards)
    return count


@kernel_inline
def _add_move(graph: Graph, index: int, count: int, source: int, target: int, cards: int) -> int:
    graph.nodes[count] = graph.nodes[index]
    child = graph.nodes[count]
    giver, taker = signed(child.piles[source]), signed(child.piles[target])
    child.piles[source] = lift(graph.piles, giver, cards)
    child.piles[target], completed = land(graph.piles, taker, cards, face_of(graph.piles, giver))
    child.runs += completed
    child.parent, child.move = index, move_of(cards, source, target)
    outline = child.outline
    if outline != _NO_OUTLINE:
        if cards == length_of(graph.piles, giver) and is_misplaced(graph.piles, giver):
            outline = without_head(outline, source)
        if completed:
            outline = with_run(outline, face_of(graph.piles, giver) // FULL_RUN)
            if is_misplaced(graph.piles, taker):
                outline = without_head(outline, target)
        if outline != child.outline and not is_hopeful(graph.outlines, outline):
            return count
        child.outline = outline
    return _keep_if_new(graph, count)


@kernel
def _add_deal(graph: Graph, index: int, count: int, pack: Pack) -> int:
    graph.nodes[count] = graph.nodes[index]
    child = graph.nodes[count]
    for column in range(COLUMNS):
        face = signed(pack.face[next_in_stock(signed(child.stock)) + column])
        pile, completed = land(graph.piles, signed(child.piles[column]), signed(1), face)
        child.piles[column] = pile
        child.runs += completed
    child.stock -= 1
    child.parent, child.move = index, DEAL
    return _keep_if_new(graph, count)


@kernel
def _keep_if_new(graph: Graph, count: int) -> int:
    """Keeps the node just past the last, unless it is known. Returns the number of nodes."""
    node, mask = graph.nodes[count], len(graph.slots) - 1
    key = signed(node.stock)
    for column in range(COLUMNS):
        key += scramble(node.piles[column] + (column << 16 if node.stock else 0)) >> 4
    slot = (key ^ key >> 32) & mask
    while graph.slots[slot] != 0:
        entry = graph.slots[slot]
        if entry >> 32 == key >> 32 and _same(graph.nodes[(entry & 0xFFFFFFFF) - 1], node):
            return count
        slot = slot + 1 & mask
    graph.slots[slot] = key >> 32 << 32 | count + 1
    return count + 1


@kernel_inline
def _same(one: Node, other: Node) -> bool:
    """With no deal to come, the same columns in another order are the same position."""
    if one.stock != other.stock:
        return False
    for column in range(COLUMNS):
        pile = one.piles[column]
        if pile != other.piles[column]:
            surplus = 0
            for place in range(COLUMNS):
                surplus += signed(one.piles[place] == pile) - signed(other.piles[place] == pile)
            if surplus or one.stock:
                return False
    return True
