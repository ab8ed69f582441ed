"""The moves that a table offers, worked out from the visible cards alone."""

from games.engine.cards import NEXT_UP, RANK
from games.engine.table import FULL_RUN, Shift, View


def choices(view: View) -> tuple[list[Shift], list[Shift]]:
    """Every legal move, and among them the best place for each card that has one.

    The best place is the longest run of the card's own suit. Failing that, it is the shortest
    run of another suit, where it buries least, and last of all an empty column.
    """
    columns = view.columns
    empty: list[int] = []
    takers: dict[int, list[int]] = {}
    for place, column in enumerate(columns):
        if column.up:
            takers.setdefault(RANK[column.up[-1]] - 1, []).append(place)
        else:
            empty.append(place)

    legal: list[Shift] = []
    best: list[Shift] = []
    for source, column in enumerate(columns):
        up = column.up
        for count in range(1, column.run + 1):
            card = up[-count]
            choice, merit = None, -FULL_RUN
            for target in takers.get(RANK[card], ()):
                move = (source, target, count)
                legal.append(move)
                taker = columns[target]
                fit = taker.run if taker.up[-1] == NEXT_UP[card] else -taker.run
                if fit > merit:
                    choice, merit = move, fit
            for target in empty:
                legal.append((source, target, count))
            if choice:
                best.append(choice)
            elif empty and (column.down or count < len(up)):
                best.append((source, empty[0], count))
    return legal, best


def legal_moves(view: View) -> list[Shift]:
    return choices(view)[0]
