"""Chooses among the best few plans by trying out the cards that they might turn.

For each of some guesses at the hidden cards, a small planner finds what could follow. The mean of
its verdicts is a better judgement of a plan than the network's first one.
"""

import math
from collections import Counter
from typing import NamedTuple

import numpy as np

from games.engine.cards import RANK, deck, lay_out
from games.engine.deals import COLUMNS
from games.engine.table import View
from games.solver.compiling import Array, kernel, kernel_entry, kernel_inline, signed
from games.solver.hints.features import shows_unknown_card
from games.solver.hints.planner import NO_PLAN, Planner, best_plan, judge, propose
from games.solver.search.beam import trace
from games.solver.search.layout import PACK, UNKNOWN_RANK, Pack
from games.solver.search.packing import FACES, set_face

_GUESSES = 26
# In log odds: a plan this far behind the best is not tried, nor any in a game so nearly decided.
_MARGIN, _DECIDED = 0.3, 3.5
_TRUST = 0.75
"""The rest of a plan's merit stays the network's first judgement."""


class Lookahead(NamedTuple):
    scout: Planner
    guesses: Array
    """Each row holds a face for each card that might turn."""
    rows: Array
    """Room for as many plans as are tried."""
    spare_pack: Array


def new_lookahead(scout: Planner, plans: int, view: View, suits: int) -> Lookahead:
    guesses = _guesses(view, suits) if plans > 1 else np.empty((0, COLUMNS), np.int64)
    return Lookahead(scout, guesses, np.empty(plans, np.int64), np.empty(1, PACK))


def _guesses(view: View, suits: int) -> Array:
    """Their first cards are spread evenly over the unseen ranks, which steadies the mean."""
    seen = Counter(card for column in view.columns for card in column.up)
    seen.update(lay_out("".join(view.runs)))
    cards = sorted((Counter(deck(suits)) - seen).elements())
    rng = np.random.default_rng(0)
    unseen = np.array(
        [FACES[card] for card in sorted(rng.permutation(cards), key=RANK.__getitem__)]
    )
    count = min(_GUESSES, len(unseen))
    guesses = np.empty((count, COLUMNS), np.int64)
    for index in range(count):
        first = (2 * index + 1) * len(unseen) // (2 * count)
        guesses[index] = np.resize(
            [unseen[first], *rng.permutation(np.delete(unseen, first))], COLUMNS
        )
    return guesses


@kernel_entry
def write_plan(planner: Planner, lookahead: Lookahead, pack: Pack) -> tuple[int, float]:
    """Writes the best plan's steps over the offers. Returns their number, and its log odds."""
    start, count = propose(planner, pack)
    row = judge(planner, pack, start, count)
    if row == NO_PLAN:
        return NO_PLAN, 0.0
    beam = planner.beam
    if shows_unknown_card(beam.rows[row], pack) and abs(planner.odds[row - start]) < _DECIDED:
        row = _best_ahead(planner, lookahead, pack, start, count, row)
    return trace(beam.trail, beam.rows[row], beam.offers), planner.odds[row - start]


@kernel_inline
def _best_ahead(
    planner: Planner, lookahead: Lookahead, pack: Pack, start: int, count: int, best: int
) -> int:
    rivals = _pick_rivals(planner, lookahead.rows, start, count, planner.merits[best - start])
    best_merit = 0.0
    for index in range(rivals if rivals > 1 else 0):
        row = lookahead.rows[index]
        ahead = _odds_ahead(planner, lookahead, pack, row)
        merit = _TRUST * ahead + (1 - _TRUST) * planner.merits[row - start]
        if index == 0 or merit > best_merit:
            best, best_merit = row, merit
    return best


@kernel_inline
def _pick_rivals(planner: Planner, picked: Array, start: int, count: int, best_merit: float) -> int:
    """The best row of each of the best families. Returns their number."""
    rows = planner.beam.rows
    for index in range(len(picked)):
        picked[index], least = NO_PLAN, best_merit - _MARGIN
        for row in range(start, start + count):
            is_rival = planner.merits[row - start] > least
            for earlier in range(index):
                is_rival &= rows[picked[earlier]].family != rows[row].family
            if is_rival:
                picked[index], least = row, planner.merits[row - start]
        if picked[index] == NO_PLAN:
            return index
    return len(picked)


@kernel
def _odds_ahead(planner: Planner, lookahead: Lookahead, pack: Pack, row: int) -> float:
    """The log odds of the mean chance, once the cards that this row's plan turns are showing."""
    scout, total = lookahead.scout, 0.0
    for index in range(len(lookahead.guesses)):
        lookahead.spare_pack[0], scout.beam.rows[0] = pack, planner.beam.rows[row]
        guessed, turned = lookahead.spare_pack[0], 0
        for top in scout.beam.rows[0].top:
            if guessed.rank[top] == UNKNOWN_RANK:
                set_face(guessed, signed(top), lookahead.guesses[index, turned])
                turned += 1
        found, odds = best_plan(scout, guessed)
        total += 0.0 if found == NO_PLAN else 1 / (1 + math.exp(-odds))
    chance = min(max(total / len(lookahead.guesses), 1e-4), 1 - 1e-4)
    return math.log(chance / (1 - chance))
