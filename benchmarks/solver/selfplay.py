"""Plays whole games by the hint planner inside one kernel, far faster than by asking for hints.

Each plan is followed until it turns a card or deals. Games are shuffled here, and never numbered.
"""

import math
from typing import Annotated

import numpy as np

from games.engine.cards import DECK_SIZE, deck
from games.engine.deals import COLUMNS
from games.engine.table import RUNS_TO_WIN, opening
from games.solver.compiling import Array, dtype_of, kernel, kernel_entry, signed
from games.solver.hints.features import DESCRIPTION, Description, describe, shows_unknown_card
from games.solver.hints.planner import NO_PLAN, Planner, best_plan
from games.solver.search.beam import Beam, trace
from games.solver.search.layout import (
    POSITION,
    UNKNOWN_FACE,
    UNKNOWN_RANK,
    Pack,
    Position,
    next_in_stock,
    parts_of,
)
from games.solver.search.packing import FACES, pack_table, set_face
from games.solver.search.rules import can_deal, deal_row, relink, remove_run

# One for each card to turn and each deal, and some to finish.
_MOST_PLANS = 96
_CARELESS_PLAN, _HASTY_DEAL = 1, 2


class Turn:
    """One plan of a game."""

    position: Annotated[Position, POSITION]
    faces: Annotated[Array, np.uint8, DECK_SIZE]
    """What was known of each card."""
    chance: Annotated[float, np.float64]
    """What the network made of the best plan."""
    slip: Annotated[int, np.int64]
    """Unless this is 0, something worse was played in its place."""
    end: Annotated[Description, DESCRIPTION]
    """Of the table that was played for."""


TURN = dtype_of(Turn)


def play_game(
    suits: int, planner: Planner, careless: Planner, slips: float, rng: np.random.Generator
) -> tuple[bool, Array]:
    """Whether it was won, and its turns. At a share of them, `slips`, the player goes wrong."""
    position, pack = pack_table(opening(tuple(deck(suits))), None)
    planner.beam.rows[0] = position[0]
    faces = rng.permutation([FACES[card] for card in deck(suits)])
    turns = np.zeros(_MOST_PLANS, TURN)
    kinds, shares = (0, _CARELESS_PLAN, _HASTY_DEAL), (1 - slips, 0.85 * slips, 0.15 * slips)
    turns["slip"] = rng.choice(kinds, _MOST_PLANS, p=shares)
    count = _play(planner, careless, pack[0], faces, turns)
    return bool(planner.beam.rows[0]["runs"] == RUNS_TO_WIN), turns[:count]


@kernel_entry
def _play(planner: Planner, careless: Planner, pack: Pack, faces: Array, turns: Array) -> int:
    """Shows `faces` in order as cards come up. Returns the number of turns."""
    rows = planner.beam.rows
    _hide_cards(pack)
    count, shown = 0, _meet_luck(rows[0], pack, faces)
    while count < len(turns) and rows[0].runs < RUNS_TO_WIN:
        turn = turns[count]
        turn.position = rows[0]
        for card in range(DECK_SIZE):
            turn.faces[card] = pack.face[card]
        careless.beam.rows[0] = rows[0]
        player = planner
        row, odds = best_plan(planner, pack)
        if row == NO_PLAN:
            break
        turn.chance = 1 / (1 + math.exp(-odds))
        count += 1
        if turn.slip == _HASTY_DEAL and rows[0].stock and can_deal(rows[0]):
            row = 0
        elif turn.slip:
            worse, _ = best_plan(careless, pack)
            if worse > 0:
                player, row = careless, worse
        describe(turn.end, player.census, player.beam.rows[row], pack)
        if row == 0 and not rows[0].stock:
            break
        _follow(player.beam, row, pack)
        rows[0] = player.beam.rows[0]
        shown += _meet_luck(rows[0], pack, faces[shown:])
    return count


@kernel
def _follow(beam: Beam, row: int, pack: Pack) -> None:
    """Plays on row 0 the plan that ends in `row`, until a card turns."""
    length, position = trace(beam.trail, beam.rows[row], beam.offers), beam.rows[0]
    for index in range(length):
        count, source, target = parts_of(beam.offers[index])
        card = signed(position.top[source])
        for _ in range(count - 1):
            card = signed(position.under[card])
        relink(position, card, source, target)
        remove_run(position, pack, target)
        if shows_unknown_card(position, pack):
            return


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
