"""Looks past the next piece of luck, by trying the best plans against guesses at the unseen cards.

The guesses are drawn from the cards that are not in sight. The true order never gets here.
"""

import math

from games.engine.cards import DECK_SIZE, SUITS
from games.engine.deals import COLUMNS
from games.engine.table import FULL_RUN, RUNS_TO_WIN
from games.solver.compiling import Array, kernel, kernel_entry, kernel_inline, scramble, signed
from games.solver.hints.features import shows_unknown_card
from games.solver.hints.planner import Planner, best_plan, follow, plan
from games.solver.search.beam import clear, is_new
from games.solver.search.layout import (
    DEAL,
    UNKNOWN_FACE,
    UNKNOWN_RANK,
    Pack,
    Position,
    next_in_stock,
)
from games.solver.search.packing import set_face
from games.solver.search.passes import PLAYING
from games.solver.search.rules import deal_row
from games.solver.search.scoring import rescore

NO_PLAN = -1
_SUITS = len(SUITS)
_REJECTED = -1e9


@kernel_entry
def choose_plan(
    planner: Planner,
    scout: Planner,
    pack: Pack,
    unseen: Array,
    guesses: Array,
    finalists: int,
    margin: float,
) -> int:
    """Plans from row 0. Returns the length of the best plan, which it writes over the offers."""
    guess_cards(guesses, unseen)
    row = best_row(planner, scout, pack, guesses, finalists, margin)
    if row == NO_PLAN:
        return NO_PLAN
    beam = planner.beam
    length = follow(beam, row, signed(0), pack)
    if beam.rows[0].stock and not shows_unknown_card(beam.rows[0], pack):
        beam.offers[length] = DEAL
        length += 1
    return length


@kernel
def best_row(
    planner: Planner, scout: Planner, pack: Pack, guesses: Array, finalists: int, margin: float
) -> int:
    """The scout plays on from each finalist within `margin` of the best, once for each guess."""
    start, count = plan(planner, pack)
    if count == 0:
        return NO_PLAN
    merits, rows = planner.merits, planner.beam.rows
    choice = best_plan(merits, count)
    least, rivals = merits[choice] - margin, 0
    for index in range(count):
        rivals += merits[index] >= least
    if min(rivals, finalists) == 1:
        return start + choice
    # Many plans begin alike, so finalists are told apart by the table at which luck comes.
    best, trial, tried = _REJECTED, len(rows) - 1, 0
    prices = planner.stages[rows[0].stock, PLAYING]
    clear(planner.beam.seen)
    while tried < finalists:
        index = best_plan(merits, count)
        if merits[index] < least:
            break
        moves = follow(planner.beam, start + index, trial, pack)
        rescore(rows[trial], prices, pack)
        if is_new(planner.beam.seen, rows[trial].key):
            tried += 1
            merit = _sampled_odds(scout, rows[trial], pack, guesses) - planner.move_weight * moves
            if merit > best:
                best, choice = merit, index
        merits[index] = _REJECTED
    return start + choice


@kernel
def guess_cards(guesses: Array, unseen: Array) -> None:
    """Fills each row with a shuffle of the unseen faces that depends only on which they are.

    The first cards are spread evenly over the ranks, since a plan often turns just one.
    """
    count = len(unseen)
    for guess in range(len(guesses) if count else 0):
        cards = guesses[guess]
        for index in range(count):
            place = index
            while place and _rank_order(cards[place - 1]) > _rank_order(unseen[index]):
                cards[place] = cards[place - 1]
                place -= 1
            cards[place] = unseen[index]
        for index in range(min(count, 2 * COLUMNS)):
            other = index + (scramble(DECK_SIZE * guess + index) >> 32) % (count - index)
            if index == 0:
                other = (2 * guess + 1) * count // (2 * len(guesses))
            cards[index], cards[other] = cards[other], cards[index]


@kernel_inline
def _rank_order(face: int) -> int:
    """By rank, and within each rank starting from a different suit."""
    rank = face % FULL_RUN
    return _SUITS * rank + (face // FULL_RUN + rank) % _SUITS


@kernel
def _sampled_odds(scout: Planner, position: Position, pack: Pack, guesses: Array) -> float:
    total, rows, hidden = 0.0, scout.beam.rows, scout.hidden
    for card in range(DECK_SIZE):
        hidden[card] = pack.face[card] == UNKNOWN_FACE
    for guess in range(len(guesses)):
        rows[0] = position
        meet_luck(rows[0], pack, guesses[guess])
        start, count = plan(scout, pack)
        if count:
            best = best_plan(scout.merits, count)
            total += chance_after(rows[start + best], pack, scout.merits[best])
        for card in range(DECK_SIZE):
            if hidden[card] and pack.face[card] != UNKNOWN_FACE:
                set_face(pack, card, signed(UNKNOWN_FACE))
    chance = min(max(total / len(guesses), 1e-6), 1 - 1e-6)
    return math.log(chance / (1 - chance))


@kernel
def chance_after(position: Position, pack: Pack, odds: float) -> float:
    if position.runs == RUNS_TO_WIN:
        return 1.0
    return 1 / (1 + math.exp(-odds))


@kernel
def meet_luck(position: Position, pack: Pack, faces: Array) -> int:
    """Turns a card or else deals, taking the new cards from `faces`. Returns how many it took."""
    taken = 0
    if position.stock and not shows_unknown_card(position, pack):
        for taken in range(COLUMNS):
            set_face(pack, next_in_stock(signed(position.stock)) + taken, signed(faces[taken]))
        taken = COLUMNS
        deal_row(position, pack)
    for top in position.top:
        if pack.rank[top] == UNKNOWN_RANK:
            set_face(pack, signed(top), signed(faces[taken]))
            taken += 1
    return taken
