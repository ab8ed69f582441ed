"""Turns a view into a plan, with as much effort as is asked for."""

from collections import Counter
from functools import lru_cache
from typing import NamedTuple

import numpy as np

from games.engine.cards import DECK_SIZE, deck, lay_out
from games.engine.table import Move, View
from games.solver.hints.network import network_for
from games.solver.hints.planner import new_planner
from games.solver.hints.sampling import NO_PLAN, choose_plan
from games.solver.search.packing import FACES, pack_table, unpack_line
from games.solver.search.passes import Shape
from games.solver.search.styles import style


class Search(NamedTuple):
    shape: Shape
    finalists: int = 1
    """How many of the best plans are tried against guesses at the unseen cards."""
    guesses: int = 0


SCOUT = Shape(width=8, family_cap=3, pool=16, pool_family_cap=4, patience=3, last_patience=6)
NARROW = Search(SCOUT)
WIDE = Search(Shape(60, 6, 60, 6, 7, 12))
FULL = Search(WIDE.shape, finalists=1, guesses=13)

SCORE_WEIGHT = 0.0005
MOVE_WEIGHT = 0.004
MARGIN = 0.3


# Checking that a hint leads somewhere plans for the tables ahead, which are asked about next.
@lru_cache(maxsize=1024)
def plan_for(view: View, search: Search) -> tuple[Move, ...]:
    """The moves up to turning a card or dealing, or else to a better table. There may be none."""
    position, pack = pack_table(view, None)
    stages, network = style("unseen").stages, network_for(suits_in(view))
    planner = new_planner(search.shape, stages, network, SCORE_WEIGHT, MOVE_WEIGHT)
    scout = new_planner(SCOUT, stages, network, SCORE_WEIGHT, MOVE_WEIGHT)
    planner.beam.rows[0] = position[0]
    guesses = np.zeros((search.guesses, DECK_SIZE), np.int64)
    unseen = np.array(_unseen_faces(view) if search.guesses else [], np.int64)
    length = choose_plan(planner, scout, pack[0], unseen, guesses, search.finalists, MARGIN)
    if length == NO_PLAN:
        return ()
    return unpack_line(planner.beam.offers[:length].tolist())


def suits_in(view: View) -> int:
    """As far as the table shows. A wrong answer is rare, and ends when another suit appears."""
    shown = {card[1] for column in view.columns for card in column.up}.union(view.runs)
    return 4 if shown - {"S", "H"} else 2 if "H" in shown else 1


def _unseen_faces(view: View) -> list[int]:
    cards = Counter(deck(suits_in(view)))
    cards.subtract(lay_out("".join(view.runs)))
    cards.subtract(card for column in view.columns for card in column.up)
    return [FACES[card] for card in cards.elements()]
