"""Plans the moves up to the next piece of luck, with hidden cards unknown.

A beam over the visible cards proposes plans that turn cards or, if there are none, that lead to a
deal. The network then judges where each one ends. A plan goes on past a turned card, leaving it
alone, so that it counts the further cards and empty columns that are certain whatever turns up.
"""

from functools import lru_cache
from typing import NamedTuple

import numpy as np

from games.engine.table import Move, View
from games.solver.compiling import Array, kernel, kernel_entry, kernel_inline, signed
from games.solver.hints.census import CENSUS, Census
from games.solver.hints.features import DESCRIPTION, Description, describe, shows_unknown_card
from games.solver.hints.network import ACTIVITY, Activity, Network, log_odds, trained_network
from games.solver.search.beam import NO_LIMIT, Beam, clear, is_new, new_beam, offer_of, trace
from games.solver.search.expanding import expand
from games.solver.search.layout import DEAL, STAY, Pack, parts_of
from games.solver.search.packing import pack_table, unpack_line
from games.solver.search.passes import DEALING, PLAYING, Shape, ready_to_deal
from games.solver.search.rules import relink, remove_run
from games.solver.search.scoring import Prices, rescore
from games.solver.search.selecting import select
from games.solver.search.styles import style

NO_PLAN = -1
_MOST_LAYERS = 40
_STEPS_A_PLAN = 12
# A plan's merit is the network's log odds, less these for each point of score and for each move.
_SCORE_WEIGHT = 0.0003
_MOVE_WEIGHT = 0.003


class Planner(NamedTuple):
    beam: Beam
    shape: Shape
    """Its pool is the number of plans that the network judges."""
    stages: Array
    network: Network
    census: Census
    description: Description
    activity: Activity


def new_planner(shape: Shape, stages: Array, network: Array) -> Planner:
    rows = _MOST_LAYERS * shape.width + 2 * shape.pool
    beam = new_beam(rows, max(shape.width, shape.pool), rows + _STEPS_A_PLAN * shape.pool)
    scratch = (np.empty(1, dtype)[0] for dtype in (CENSUS, DESCRIPTION, ACTIVITY))
    return Planner(beam, shape, stages, network[0], *scratch)


# Checking that a hint leads somewhere plans for the tables ahead, which are asked about next.
@lru_cache(maxsize=1024)
def plan_for(view: View, shape: Shape) -> tuple[Move, ...]:
    """The moves up to turning a card or dealing, or else to a better table. There may be none."""
    position, pack = pack_table(view, None)
    planner = new_planner(shape, style("unseen").stages, trained_network())
    planner.beam.rows[0] = position[0]
    length = _write_plan(planner, pack[0])
    return unpack_line(planner.beam.offers[:length].tolist())


@kernel_entry
def _write_plan(planner: Planner, pack: Pack) -> int:
    beam, row = planner.beam, best_plan(planner, pack)
    if row == NO_PLAN:
        return 0
    length = follow(beam, row, pack)
    if beam.rows[0].stock and not shows_unknown_card(beam.rows[0], pack):
        beam.offers[length] = DEAL
        length += 1
    return length


@kernel
def best_plan(planner: Planner, pack: Pack) -> int:
    """Plans from row 0, and returns the row in which the best plan ends.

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
        return _best_row(beam.rows, rows)
    best, best_merit = NO_PLAN, 0.0
    for row in range(start, start + count):
        position = beam.rows[row]
        describe(planner.description, planner.census, position, pack)
        merit = log_odds(planner.network, planner.activity, planner.description)
        merit -= _SCORE_WEIGHT * position.score + _MOVE_WEIGHT * position.moves
        if best == NO_PLAN or merit > best_merit:
            best, best_merit = row, merit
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


@kernel
def follow(beam: Beam, row: int, pack: Pack) -> int:
    """Plays on row 0 the plan that ends in `row`, until a card turns.

    Writes the moves over the offers, and returns their number.
    """
    length, position = trace(beam.trail, beam.rows[row], beam.offers), beam.rows[0]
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
