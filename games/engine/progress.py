"""How far along a game is, as a number that gives no card away."""

from itertools import pairwise

from games.engine.cards import CARDS, NEXT_UP, RANK
from games.engine.deals import FACE_DOWN_TOTAL
from games.engine.table import FULL_RUN, RUNS_TO_WIN, View

# Completed runs come late, so most points go to the steps that lead to them. With one point for
# each of the 44 cards to turn, these add up to 100.
_POINTS_FOR_ALL_LINKS = 40
_POINTS_FOR_A_RUN = 2
_LINKS_IN_A_RUN = FULL_RUN - 1
_NEXT_DOWN = dict.fromkeys(CARDS) | {higher: lower for lower, higher in NEXT_UP.items()}


def face_down(view: View) -> int:
    return sum([column.down for column in view.columns])


def progress(view: View) -> int:
    """From 0 at the opening to 100 for a win."""
    runs = len(view.runs)
    return (
        FACE_DOWN_TOTAL
        - face_down(view)
        + _POINTS_FOR_ALL_LINKS * links(view) // (_LINKS_IN_A_RUN * RUNS_TO_WIN)
        + _POINTS_FOR_A_RUN * runs
    )


def links(view: View) -> int:
    """How many cards lie on the next card of their own suit, completed runs included."""
    count = _LINKS_IN_A_RUN * len(view.runs)
    for column in view.columns:
        fitting = None
        for card in column.up:
            if card == fitting:
                count += 1
            fitting = _NEXT_DOWN[card]
    return count


def is_tidy(view: View) -> bool:
    """Only tidying is left: every card is showing, and none lies on a lower one."""
    return not view.stock and all(
        not column.down and all(RANK[under] > RANK[card] for under, card in pairwise(column.up))
        for column in view.columns
    )
