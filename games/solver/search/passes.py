"""One pass of the beam through a whole game, seeing every card.

The deals cut the game into stages. In each, the beam moves on until its best score stalls. The best
positions of its recent layers then have their empty columns filled, are dealt to, and start the
next stage. A pass that finds no win proves nothing.
"""

from typing import NamedTuple

from games.engine.table import RUNS_TO_WIN
from games.solver.compiling import Array, kernel, kernel_entry, signed
from games.solver.search.beam import NO_LIMIT, Beam, clear, is_new, offer_of, record, trace
from games.solver.search.expanding import expand
from games.solver.search.layout import DEAL, STAY, Pack
from games.solver.search.rules import can_deal, deal_row
from games.solver.search.scoring import Prices, fit_to_stock, reprice, rescore
from games.solver.search.selecting import select

PLAYING, DEALING = 0, 1
"""A stage has two sets of prices: one to play by, and one to choose where to deal."""

NO_WIN = -1
_RECENT_LAYERS = 20
_STEPS_A_DEAL = 12
# A full layer suggests that moves far worse than its last one will not make the next layer.
_LIMIT_MARGIN = 100


class Shape(NamedTuple):
    width: int
    family_cap: int
    pool: int
    """How many positions are dealt to."""
    pool_family_cap: int
    patience: int
    """How many layers may go by without a better score."""
    last_patience: int


def rows_needed(shape: Shape) -> int:
    """A ring of recent layers, and after it two pools."""
    return _RECENT_LAYERS * shape.width + 4 * shape.pool


@kernel_entry
def run_pass(beam: Beam, shape: Shape, stages: Array, pack: Pack) -> int:
    """Searches from row 0. Returns the length of a win, which it writes over the offers."""
    count = signed(1)
    for stock in range(signed(beam.rows[0].stock), -1, -1):
        prices, dealing = stages[stock, PLAYING], stages[stock, DEALING]
        fit_to_stock(prices, pack, stock)
        rows = _play_stage(beam, shape, count, prices, pack)
        if beam.rows[0].runs == RUNS_TO_WIN and beam.rows[0].moves <= len(beam.offers):
            return trace(beam.trail, beam.rows[0], beam.offers)
        if stock == 0 or rows == 0:
            break
        fit_to_stock(dealing, pack, stock)
        pool = len(beam.rows) - 1 - 2 * shape.pool
        start, count = ready_to_deal(beam, shape, rows, pool, prices, dealing, pack)
        if count == 0:
            break
        for row in range(count):
            beam.rows[row] = beam.rows[start + row]
            deal_row(beam.rows[row], pack)
            record(beam.trail, beam.notes, beam.rows[row], DEAL)
    return NO_WIN


@kernel
def _play_stage(beam: Beam, shape: Shape, count: int, prices: Prices, pack: Pack) -> int:
    """Moves on from the first rows. Returns how many rows hold positions, with any win in row 0."""
    rows, last = beam.rows, beam.rows[0].stock == 0
    ring = len(rows) - 1 - 2 * shape.pool
    clear(beam.seen)
    for row in range(count):
        rescore(rows[row], prices, pack)
        is_new(beam.seen, rows[row].key)
    start, end, used = signed(0), count, count
    best, limit, stalled = NO_LIMIT, signed(NO_LIMIT), 0
    while stalled < (shape.last_patience if last else shape.patience):
        if last and _keep_shortest_win(rows, start, end):
            break
        if beam.notes.steps + _STEPS_A_DEAL * shape.pool + shape.width >= len(beam.trail):
            return 0
        offers = expand(beam, start, end, prices, pack, limit, signed(0) > 0)
        start = end if end + shape.width <= ring else 0
        end = start + select(beam, offers, start, shape.width, shape.family_cap, prices, pack)
        if end == start:
            break
        used = max(used, end)
        full = end - start == shape.width
        limit = rows[end - 1].score + prices.move + _LIMIT_MARGIN if full else NO_LIMIT
        # The last stage has to be played out whatever the moves cost.
        score = rows[start].score - (prices.move * rows[start].moves if last else 0)
        stalled = 0 if score < best else stalled + 1
        best = min(best, score)
    return used


@kernel
def _keep_shortest_win(rows: Array, start: int, end: int) -> bool:
    winner = -1
    for row in range(start, end):
        if rows[row].runs == RUNS_TO_WIN and (winner < 0 or rows[row].moves < rows[winner].moves):
            winner = row
    if winner >= 0:
        rows[0] = rows[winner]
    return winner >= 0


@kernel
def ready_to_deal(
    beam: Beam, shape: Shape, rows: int, pool: int, prices: Prices, dealing: Prices, pack: Pack
) -> tuple[int, int]:
    """Takes the rows that will bear a deal best, and fills their empty columns one at a time.

    It works in the two pools from row `pool` on, and returns the first row and the number of rows.
    """
    for row in range(rows):
        reprice(beam.rows[row], prices, dealing)
        beam.offers[row] = offer_of(beam.rows[row].score, row, STAY)
    clear(beam.seen)
    start, offers = pool, rows
    while True:
        count = select(beam, offers, start, shape.pool, shape.pool_family_cap, dealing, pack)
        filling = False
        for row in range(start, start + count):
            filling |= not can_deal(beam.rows[row])
        if not filling:
            return start, count
        # Given `filling`, numba would compile `expand` a second time, for a literal False.
        offers = expand(beam, start, start + count, dealing, pack, signed(NO_LIMIT), signed(1) > 0)
        start = 2 * pool + shape.pool - start
