"""Plays whole games by the hint planner inside one kernel, far faster than by asking for hints.

Each plan is followed until it turns a card or deals. Games are shuffled here, and never numbered.
"""

import math
from typing import NamedTuple

import numpy as np

from games.engine.cards import DECK_SIZE, deck
from games.engine.deals import COLUMNS, FACE_DOWN_TOTAL
from games.engine.table import RUNS_TO_WIN, opening
from games.solver.compiling import Array, kernel, kernel_entry, signed
from games.solver.hints.features import DESCRIPTION, describe, shows_unknown_card
from games.solver.hints.network import log_odds
from games.solver.hints.planner import NO_PLAN, Planner, best_plan, follow
from games.solver.search.layout import UNKNOWN_FACE, UNKNOWN_RANK, Pack, Position, next_in_stock
from games.solver.search.packing import FACES, pack_table, set_face
from games.solver.search.rules import deal_row

# One for each card to turn and each deal, and some to finish.
_MOST_PLANS = 96


class Game(NamedTuple):
    won: bool
    turned: float
    """The share of the face-down cards that were turned."""
    descriptions: Array
    """Of the table at the end of each plan."""
    chances: Array
    """What the network made of each."""


def play_game(suits: int, planner: Planner, rng: np.random.Generator) -> Game:
    position, pack = pack_table(opening(tuple(deck(suits))), None)
    planner.beam.rows[0] = position[0]
    faces = rng.permutation([FACES[card] for card in deck(suits)])
    descriptions, chances = np.empty(_MOST_PLANS, DESCRIPTION), np.empty(_MOST_PLANS)
    plans, shown = _play(planner, pack[0], faces, descriptions, chances)
    won = planner.beam.rows[0]["runs"] == RUNS_TO_WIN
    turned = 1 - (DECK_SIZE - shown) / FACE_DOWN_TOTAL
    return Game(bool(won), turned, descriptions[:plans], chances[:plans])


@kernel_entry
def _play(
    planner: Planner, pack: Pack, faces: Array, descriptions: Array, chances: Array
) -> tuple[int, int]:
    """Shows `faces` in order as cards come up. Returns the number of plans and of cards shown."""
    rows = planner.beam.rows
    _hide_cards(pack)
    plans, shown = 0, _meet_luck(rows[0], pack, faces)
    while plans < len(chances) and rows[0].runs < RUNS_TO_WIN:
        row = best_plan(planner, pack)
        if row == NO_PLAN:
            break
        describe(descriptions[plans], planner.census, rows[row], pack)
        odds = log_odds(planner.network, planner.activity, descriptions[plans])
        chances[plans] = 1 / (1 + math.exp(-odds))
        plans += 1
        if row == 0:
            break
        follow(planner.beam, row, pack)
        shown += _meet_luck(rows[0], pack, faces[shown:])
    return plans, shown


@kernel
def _meet_luck(position: Position, pack: Pack, faces: Array) -> int:
    """Turns a card or else deals, taking the new cards from `faces`. Returns how many it took."""
    taken = 0
    if position.stock and not shows_unknown_card(position, pack):
        for column in range(COLUMNS):
            set_face(pack, next_in_stock(signed(position.stock)) + column, faces[column])
        taken = COLUMNS
        deal_row(position, pack)
    for top in position.top:
        if pack.rank[top] == UNKNOWN_RANK:
            set_face(pack, signed(top), faces[taken])
            taken += 1
    return taken


@kernel
def _hide_cards(pack: Pack) -> None:
    for card in range(DECK_SIZE):
        set_face(pack, card, signed(UNKNOWN_FACE))
