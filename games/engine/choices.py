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
    ending_in: list[tuple[int, ...]] = [()] * (FULL_RUN + 1)  # the columns, by their last rank
    for place, column in enumerate(columns):
        if column.up:
            ending_in[RANK[column.up[-1]]] += (place,)
        else:
            empty.append(place)

    legal: list[Shift] = []
    best: list[Shift] = []
    for source, column in enumerate(columns):
        up, count = column.up, 0
        while count < column.run:  # on the path of a move, where `range` would cost a quarter more
            count += 1
            card = up[-count]
            takers = ending_in[RANK[card] + 1]
            if not (takers or empty):
                continue
            choice, merit = None, -FULL_RUN
            for target in takers:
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
