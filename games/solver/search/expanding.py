"""Scores every move of a layer of positions, without making any."""

from games.engine.deals import COLUMNS
from games.solver.compiling import Array, kernel, kernel_inline, signed
from games.solver.search.beam import COMPLETES_RUN, MOST_MOVES, Beam, Notes, offer_of
from games.solver.search.layout import (
    CARD_BITS,
    FLOOR,
    KING,
    OFF_SUIT,
    ON_FLOOR,
    STAY,
    Pack,
    Position,
    move_of,
    parts_of,
)
from games.solver.search.rules import can_deal, completes_run, relink, remove_run
from games.solver.search.scoring import LOAD_BITS, Prices, rescore


@kernel
def expand(
    beam: Beam, start: int, end: int, prices: Prices, pack: Pack, limit: int, filling: bool
) -> int:
    """Offers the moves of some rows that score under `limit`, and returns their number.

    When `filling`, only moves into an empty column count, and a row that is ready to deal stays.
    """
    count = signed(0)  # a literal would have `_offer_column` compiled twice
    for row in range(start, end):
        position = beam.rows[row]
        if count + MOST_MOVES > len(beam.offers):
            break
        if filling and can_deal(position):
            beam.offers[count] = offer_of(position.score, row, STAY)
            count += 1
            continue
        hole = _chain_columns(beam.notes, position, pack, filling)
        for source in range(COLUMNS):
            count = _offer_column(beam, count, row, source, hole, prices, pack, limit)
    return count


@kernel_inline
def _chain_columns(notes: Notes, position: Position, pack: Pack, filling: bool) -> int:
    """Chains the columns by the rank of their top cards. Returns the first empty one, or -1."""
    hole = -1
    for rank in range(KING + 2):
        notes.first_of_rank[rank] = -1
    for column in range(COLUMNS - 1, -1, -1):
        top = position.top[column]
        if top == FLOOR:
            hole = column
        elif not filling:
            notes.next_of_rank[column] = notes.first_of_rank[pack.rank[top]]
            notes.first_of_rank[pack.rank[top]] = column
    return hole


@kernel_inline
def _offer_column(
    beam: Beam, count: int, row: int, source: int, hole: int, prices: Prices, pack: Pack, limit: int
) -> int:
    """Walks down the run on top of a column, and offers each card to each place that takes it.

    Where detours have a price, it walks on down a sequence of mixed suits. The places that could
    hold the upper part of that for a while cut it into stretches, and each empty column doubles the
    number of runs that one stretch may have.
    """
    position = beam.rows[row]
    top = card = signed(position.top[source])
    if top == FLOOR or pack.rank[top] > KING:
        return count
    rank, empty, load = signed(pack.rank[top]), signed(position.empty), position.load[source]
    base = position.score + prices.move - prices.empty[empty]
    base -= prices.load[source, load] + prices.top[source, top]
    runs, most_runs, mixed = 1, 1, False
    while True:
        under = signed(position.under[card])
        link = pack.link[card, under]
        target = beam.notes.first_of_rank[rank + 1]
        has_place = target >= 0
        if has_place or hole >= 0:
            lifted = base - prices.link[link] + prices.top[source, under & CARD_BITS]
            lifted += prices.load[source, load - prices.link_load[link] & LOAD_BITS]
            while target >= 0:
                move, onto = move_of(card, source, target), signed(position.top[target])
                score = lifted + prices.empty[empty + (under == FLOOR)]
                score += _landing(position, prices, target, top, pack.link[card, onto])
                if not mixed and completes_run(position, pack, top, card, onto):
                    score = complete_run(beam.rows, row, len(beam.rows) - 1, move, prices, pack)
                    move |= COMPLETES_RUN
                beam.offers[count] = offer_of(score, row, move)
                count += score < limit
                target = beam.notes.next_of_rank[target]
            if 2 * most_runs <= 1 << empty and under != FLOOR:
                score = lifted + prices.empty[empty - 1]
                score += _landing(position, prices, hole, top, ON_FLOOR + rank)
                beam.offers[count] = offer_of(score, row, move_of(card, source, hole))
                count += score < limit
        if link >= OFF_SUIT:
            runs, mixed, base = runs + 1, True, base + prices.detour
            if link >= ON_FLOOR or not prices.detour or (runs > 1 << empty and not has_place):
                return count
        runs = 1 if has_place else runs
        most_runs = max(most_runs, runs)
        card, rank = under, rank + 1


@kernel_inline
def _landing(position: Position, prices: Prices, target: int, top: int, link: int) -> int:
    """How a column's cost changes when a run that ends in `top` lands on it."""
    load = position.load[target]
    cost = prices.link[link] + prices.top[target, top] - prices.top[target, position.top[target]]
    cost += prices.load[target, load + prices.link_load[link] & LOAD_BITS]
    return signed(cost - prices.load[target, load])


@kernel
def complete_run(rows: Array, row: int, out: int, move: int, prices: Prices, pack: Pack) -> int:
    """Makes a move that completes a run, and returns its score. Rare, so scored from scratch."""
    card, source, target = parts_of(move)
    rows[out] = rows[row]
    position = rows[out]
    relink(position, card, source, target)
    remove_run(position, pack, target)
    rescore(position, prices, pack)
    return signed(position.score + prices.move)
