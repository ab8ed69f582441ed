"""Follows the chance of winning through a game, and tells the player's decisions from luck.

It is given tables and never the deal, so it cannot blame a move for what was hidden.

A move that can be taken back changes nothing, so only final moves are judged. There is at most one
for each card, each deal and each run, which bounds the work however long the game was.
"""

import math
from collections.abc import Callable, Sequence
from statistics import fmean
from typing import NamedTuple

from games.engine.foresight import after, is_final, turning
from games.engine.table import DEAL, Move, View
from games.solver.coach.calibration import chance_of
from games.solver.hints.plans import COACH, plan_for, plan_to_deal

# A decision that loses this much in log odds scores 1/e.
_ACCURACY_SCALE = 0.2
_FEWEST_DECISIONS = 5
_NEAR_CERTAIN = 0.002


class Decision(NamedTuple):
    """A final move, with the chance of winning around it."""

    depth: int
    """How many moves came before it."""
    before: float
    played: float
    """With the move made, and its new cards not yet seen."""
    seen: float
    shows_cards: bool


def follow_chances(
    tables: Sequence[View], line: Sequence[Move], suits: int, on_progress: Callable[[float], None]
) -> tuple[float, list[Decision]]:
    """The chance at the opening, and each decision. `tables` has one more than `line`."""
    finals = [depth for depth, move in enumerate(line) if is_final(tables[depth], move)]
    opening = chance = chance_at(tables[0], suits)
    decisions = []
    for depth in finals:
        table, move = tables[depth], line[depth]
        foreseen = after(table, move)
        seen = played = chance_at(tables[depth + 1], suits)
        if move == DEAL:
            played = chance_of(plan_to_deal(table, suits), suits)
        elif turning(foreseen):
            played = chance_at(foreseen, suits)
        decisions.append(
            Decision(depth, chance, played, seen, move == DEAL or turning(foreseen) > 0)
        )
        chance = seen
        on_progress(len(decisions) / len(finals))
    return opening, decisions


def chance_at(view: View, suits: int) -> float:
    return chance_of(plan_for(view, suits, COACH), suits)


def luck_of(decisions: Sequence[Decision]) -> float:
    """All that new cards added to the chance of winning, less what they took away."""
    return sum(decision.seen - decision.played for decision in decisions)


def accuracy_of(decisions: Sequence[Decision]) -> float | None:
    """From 0 to 1. None for a game too short to tell.

    Each stretch of play from one new card to the next scores by the odds that it gave away, so a
    careless move counts even when the game is going badly. It counts for less when the game is all
    but decided.
    """
    scores, weights = [], []
    start = None
    for decision in decisions:
        start = decision.before if start is None else start
        if decision.shows_cards or decision is decisions[-1]:
            lost = max(0.0, log_odds(start) - log_odds(decision.played))
            scores.append(math.exp(-lost / _ACCURACY_SCALE))
            weights.append(math.sqrt(_doubtful(start) * (1 - _doubtful(start))))
            start = None
    if len(scores) < _FEWEST_DECISIONS:
        return None
    return fmean(scores, weights)


def _doubtful(chance: float) -> float:
    return min(max(chance, _NEAR_CERTAIN), 1 - _NEAR_CERTAIN)


def log_odds(chance: float) -> float:
    return math.log(_doubtful(chance) / (1 - _doubtful(chance)))
