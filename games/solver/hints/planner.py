"""Plans the moves up to the next piece of luck, with hidden cards unknown.

A beam over the visible cards proposes plans that turn cards or, if there are none, that lead to a
deal. The network then judges where each one ends. A plan goes on past a turned card, leaving it
alone, so that it counts the further cards and empty columns that are certain whatever turns up.
"""

from typing import NamedTuple

import numpy as np

from games.engine.cards import DECK_SIZE
from games.solver.compiling import Array, kernel, kernel_inline, signed
from games.solver.hints.census import CENSUS, Census
from games.solver.hints.features import DESCRIPTION, Description, describe, shows_unknown_card
from games.solver.hints.network import ACTIVITY, Activity, Network, log_odds
from games.solver.search.beam import NO_LIMIT, Beam, clear, is_new, new_beam, offer_of, trace
from games.solver.search.expanding import expand
from games.solver.search.layout import STAY, Pack, Position, parts_of
from games.solver.search.passes import DEALING, PLAYING, Shape, ready_to_deal
from games.solver.search.rules import relink, remove_run
from games.solver.search.scoring import Prices, rescore
from games.solver.search.selecting import select

_MOST_LAYERS = 40
_STEPS_A_PLAN = 12


class Planner(NamedTuple):
    beam: Beam
    shape: Shape
    """Its pool is the number of plans that the network judges."""
    stages: Array
    network: Network
    score_weight: float
    """How much the beam's own score counts beside the network's log odds."""
    move_weight: float
    merits: Array
    """For each plan."""
    hidden: Array
    """Which cards were unknown before a guess."""
    census: Census
    description: Description
    activity: Activity


def new_planner(
    shape: Shape, stages: Array, network: Array, score_weight: float, move_weight: float
) -> Planner:
    rows = _MOST_LAYERS * shape.width + 2 * shape.pool
    beam = new_beam(rows, max(shape.width, shape.pool), rows + _STEPS_A_PLAN * shape.pool)
    return Planner(
        beam,
        shape,
        stages,
        network[0],
        score_weight,
        move_weight,
        merits=np.empty(shape.pool),
        hidden=np.empty(DECK_SIZE, np.bool_),
        census=np.zeros(1, CENSUS)[0],
        description=np.zeros(1, DESCRIPTION)[0],
        activity=np.zeros(1, ACTIVITY)[0],
    )


@kernel
def plan(planner: Planner, pack: Pack) -> tuple[int, int]:
    """Plans from row 0. Returns the first row and the number of rows in which plans end.

    With no card to turn and no deal left, the one plan leads to the best table that was met.
    """
    beam, shape = planner.beam, planner.shape
    stock = beam.rows[0].stock
    prices = planner.stages[stock, PLAYING]
    pool = len(beam.rows) - 1 - 2 * shape.pool
    rows, turning = _explore(beam, shape, pool, prices, pack), signed(0)
    for row in range(rows):
        beam.offers[turning] = offer_of(beam.rows[row].score, row, STAY)
        turning += shows_unknown_card(beam.rows[row], pack)
    if turning:
        start = pool
        count = select(beam, turning, pool, shape.pool, shape.pool_family_cap, prices, pack)
    elif stock:
        dealing = planner.stages[stock, DEALING]
        start, count = ready_to_deal(beam, shape, rows, pool, prices, dealing, pack)
    else:
        start, count = _best_row(beam.rows, rows), 1
    for index in range(count):
        planner.merits[index] = _merit(planner, beam.rows[start + index], pack)
    return start, count


@kernel_inline
def _explore(beam: Beam, shape: Shape, room: int, prices: Prices, pack: Pack) -> int:
    """Moves on until the best score stalls, keeping every layer. Returns the number of rows."""
    root = beam.rows[0]
    root.step = root.moves = beam.notes.steps = 0
    rescore(root, prices, pack)
    clear(beam.seen)
    is_new(beam.seen, root.key)
    start, end, best, stalled = signed(0), signed(1), root.score, 0
    patience = shape.patience if root.stock else shape.last_patience
    while stalled < patience and start < end <= room - shape.width:
        offers = expand(beam, start, end, prices, pack, signed(NO_LIMIT), end < 0)
        start = end
        end += select(beam, offers, start, shape.width, shape.family_cap, prices, pack)
        stalled += 1
        if start < end and beam.rows[start].score < best:
            best, stalled = beam.rows[start].score, 0
    return end


@kernel
def follow(beam: Beam, row: int, out: int, pack: Pack) -> int:
    """Plays the plan that ends in `row` from row 0, until a card turns, and leaves it in `out`.

    Writes the moves over the offers, and returns their number.
    """
    length = trace(beam.trail, beam.rows[row], beam.offers)
    beam.rows[out] = beam.rows[0]
    position = beam.rows[out]
    for index in range(length):
        count, source, target = parts_of(beam.offers[index])
        card = signed(position.top[source])
        for _ in range(count - 1):
            card = signed(position.under[card])
        relink(position, card, source, target)
        remove_run(position, pack, target)
        if shows_unknown_card(position, pack):
            return index + 1
    return length


@kernel_inline
def _best_row(rows: Array, count: int) -> int:
    """Completed runs come first, because nothing is left to save them for."""
    best = 0
    for row in range(count):
        if (rows[row].runs, -rows[row].score) > (rows[best].runs, -rows[best].score):
            best = row
    return best


@kernel_inline
def _merit(planner: Planner, position: Position, pack: Pack) -> float:
    describe(planner.description, planner.census, position, pack)
    odds = log_odds(planner.network, planner.activity, planner.description)
    return odds - planner.score_weight * position.score - planner.move_weight * position.moves


@kernel_inline
def best_plan(merits: Array, count: int) -> int:
    best = 0
    for index in range(count):
        if merits[index] > merits[best]:
            best = index
    return best
