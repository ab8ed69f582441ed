"""Spells out the planner's steps as legal moves, in the order that keeps most choices open."""

from collections.abc import Iterable
from functools import cache

from games.engine.cards import RANK
from games.engine.foresight import after, empty_columns, is_final, tables_along, turning
from games.engine.table import Shift, View


def spell_out(view: View, steps: Iterable[Shift]) -> tuple[list[Shift], bool]:
    """One step may shift a sequence of mixed suits, which takes several moves.

    Also says whether the moves reach the end: a card set aside may happen to complete a run.
    """
    moves: list[Shift] = []
    tables = [view]
    for step in steps:
        *detour, last = _shortest_way(tables[-1], step)
        runs = tables[-1].runs
        for move in detour:
            _append(moves, tables, move)
            if tables[-1].runs != runs:
                return moves, False
        _append(moves, tables, last)
    return moves, True


def turn_first(view: View, moves: list[Shift]) -> list[Shift]:
    """Puts off every move that can wait until a card has turned, since that may change the plan.

    Moves that touch different columns can be made in any order.
    """
    tables = tables_along(view, moves)
    finals = [is_final(*each) for each in zip(tables, moves, strict=False)]
    ways = []
    for turn in range(len(moves)):
        if turning(tables[turn + 1]) > turning(tables[turn]):
            columns = {*moves[turn][:2]}
            needed: list[int] = []
            for index in range(turn, -1, -1):
                if not columns.isdisjoint(moves[index][:2]):
                    columns.update(moves[index][:2])
                    needed.insert(0, index)
            ways.append(needed)
    if not ways:
        return moves

    def commitment(way: list[int]) -> tuple[int, int, int]:
        end = tables_along(view, (moves[index] for index in way))[-1]
        return -len(empty_columns(end)), sum(finals[index] for index in way), len(way)

    first = min(ways, key=commitment)
    order = first + [index for index in range(len(moves)) if index not in first]
    return spell_out(view, (moves[index] for index in order))[0]


def _append(moves: list[Shift], tables: list[View], move: Shift) -> None:
    """Leaves out what the move undoes, and takes cards that move twice straight to their place."""
    table = after(tables[-1], move)
    if table in tables:
        kept = tables.index(table)
        del moves[kept:], tables[kept + 1 :]
        return
    if moves and moves[-1][1:] == (move[0], move[2]) and tables[-2].runs == tables[-1].runs:
        move = (moves.pop()[0], *move[1:])
        tables.pop()
    moves.append(move)
    tables.append(table)


def _shortest_way(view: View, step: Shift) -> tuple[Shift, ...]:
    """Sets the upper cards aside, moves the rest and brings them back, like the Tower of Hanoi."""
    source, target, count = step
    if count <= view.columns[source].run:
        return (step,)
    cards = view.columns[source].up[::-1][:count]
    places = {RANK[column.up[-1]]: place for place, column in enumerate(view.columns) if column.up}

    @cache
    def way(
        first: int, end: int, start: int, goal: int, empty: tuple[int, ...]
    ) -> tuple[Shift, ...] | None:
        if len({card[1] for card in cards[first:end]}) == 1:
            return ((start, goal, end - first),)
        ways = []
        for split in range(first + 1, end):
            aside, spare = places.get(RANK[cards[split]]), empty
            if aside is None:
                if not empty or cards[split][1] == cards[split - 1][1]:
                    continue
                aside, spare = empty[0], empty[1:]
            if (out := way(first, split, start, aside, spare)) and (
                rest := way(split, end, start, goal, spare)
            ):
                ways.append(out + rest + (way(first, split, aside, goal, spare) or ()))
        return min(ways, key=len, default=None)

    # Four empty columns are enough for thirteen cards.
    empty = tuple(place for place in empty_columns(view) if place != target)[:4]
    found = way(0, count, source, target, empty)
    assert found, "The planner offers only steps that can be made."
    return found
