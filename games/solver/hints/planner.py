"""Plans the moves up to the next piece of luck, with hidden cards unknown.

A beam over the visible cards proposes plans that turn cards or, if there are none, that lead to a
deal. The network then judges where each one ends. A plan goes on past a turned card, leaving it
alone, so that it counts the further cards and empty columns that are certain whatever turns up.
"""

from typing import NamedTuple

import numpy as np

from games.solver.compiling import Array, kernel, kernel_inline, scramble, signed
from games.solver.hints.census import CENSUS, Census
from games.solver.hints.features import DESCRIPTION, Description, describe, shows_unknown_card
from games.solver.hints.network import ACTIVITY, Activity, Network, log_odds
from games.solver.search.beam import NO_LIMIT, Beam, clear, is_new, new_beam, offer_of
from games.solver.search.expanding import expand
from games.solver.search.layout import STAY, Pack
from games.solver.search.passes import DEALING, PLAYING, Shape, ready_to_deal
from games.solver.search.scoring import Prices, rescore
from games.solver.search.selecting import select

NO_PLAN = -1
_MOST_LAYERS = 40
_STEPS_A_PLAN = 12
# A plan's merit is the network's log odds, less these for each point of score and for each step.
_SCORE_WEIGHT = 0.0002
_STEP_WEIGHT = 0.003


class Whim(NamedTuple):
    """What makes a weak player misjudge plans."""

    most: float = 0.0
    """The most that is added to a plan's merit or taken off it, at random."""
    seed: int = 0


class Planner(NamedTuple):
    beam: Beam
    shape: Shape
    """Its pool is the number of plans that the network judges."""
    stages: Array
    whim: Whim
    network: Network
    census: Census
    description: Description
    activity: Activity
    odds: Array
    """Of each plan in the pool."""
    merits: Array


def new_planner(shape: Shape, stages: Array, whim: Whim, network: Array) -> Planner:
    rows = _MOST_LAYERS * shape.width + 2 * shape.pool
    beam = new_beam(rows, max(shape.width, shape.pool), rows + _STEPS_A_PLAN * shape.pool)
    scratch = (np.empty(1, dtype)[0] for dtype in (CENSUS, DESCRIPTION, ACTIVITY))
    return Planner(beam, shape, stages, whim, network[0], *scratch, *np.empty((2, shape.pool)))


@kernel
def best_plan(planner: Planner, pack: Pack) -> tuple[int, float]:
    """Plans from row 0. Returns the row in which the best plan ends, and its log odds."""
    start, count = propose(planner, pack)
    row = judge(planner, pack, start, count)
    return row, 0.0 if row == NO_PLAN else planner.odds[row - start]


@kernel
def propose(planner: Planner, pack: Pack) -> tuple[int, int]:
    """Returns the first of the rows in which plans from row 0 end, and their number.

    With no card to turn and no deal left, the plan leads to the best table that was met.
    """
    beam, shape, stock = planner.beam, planner.shape, planner.beam.rows[0].stock
    prices, dealing = planner.stages[stock, PLAYING], planner.stages[stock, DEALING]
    pool = len(beam.rows) - 1 - 2 * shape.pool
    rows, turning = _explore(beam, shape, pool, prices, pack), signed(0)
    for row in range(rows):
        beam.offers[turning] = offer_of(beam.rows[row].score, row, STAY)
        turning += shows_unknown_card(beam.rows[row], pack)
    if turning:
        start = pool
        count = select(beam, turning, pool, shape.pool, shape.pool_family_cap, prices, pack)
    elif stock:
        start, count = ready_to_deal(beam, shape, rows, pool, prices, dealing, pack)
    else:
        start, count = _best_row(beam.rows, rows), signed(1)
    return start, count


@kernel
def judge(planner: Planner, pack: Pack, start: int, count: int) -> int:
    """Notes the odds and the merit of some rows, and returns the row of most merit."""
    best = NO_PLAN
    for row in range(start, start + count):
        position = planner.beam.rows[row]
        describe(planner.description, planner.census, position, pack)
        odds = log_odds(planner.network, planner.activity, planner.description)
        merit = odds - _SCORE_WEIGHT * position.score - _STEP_WEIGHT * position.moves
        merit += planner.whim.most * scramble(position.key ^ planner.whim.seed) / 2.0**63
        planner.odds[row - start], planner.merits[row - start] = odds, merit
        if best == NO_PLAN or merit > planner.merits[best - start]:
            best = row
    return best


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


@kernel_inline
def _best_row(rows: Array, count: int) -> int:
    """Completed runs come first, because nothing is left to save them for."""
    best = 0
    for row in range(count):
        if (rows[row].runs, -rows[row].score) > (rows[best].runs, -rows[best].score):
            best = row
    return best
