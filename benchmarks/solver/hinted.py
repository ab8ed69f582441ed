"""Whole games played by asking for a hint at every move, as a player does."""

import random
from collections.abc import Sequence
from itertools import accumulate
from time import process_time
from typing import NamedTuple

from games import solver
from games.engine.cards import deck
from games.engine.deals import Deal
from games.engine.table import Move, View, is_won, opening, play
from games.solver.hints.plans import FULL, Plan, Skill


class Game(NamedTuple):
    deal: Deal
    tables: list[View]
    line: list[Move]
    seconds: list[float]
    """The CPU time of each hint."""
    plans: list[Plan]

    @property
    def won(self) -> bool:
        return is_won(self.tables[-1])


def shuffle(suits: int, number: int, purpose: str = "benchmark") -> Deal:
    """Neither a numbered deal nor one that a tuner plays, and not known to be winnable."""
    cards = deck(suits)
    return tuple(random.Random(f"{purpose} {number}").sample(cards, len(cards)))


def hinted_game(deal: Deal, skill: Skill = FULL, begun: Sequence[Move] = ()) -> Game:
    """Plays on from the moves that it was `begun` with, until no hint is left."""
    tables = list(
        accumulate(begun, lambda view, move: play(view, move, deal), initial=opening(deal))
    )
    game, plan, visited = Game(deal, tables, list(begun), [], []), None, {tables[-1]}
    while True:
        started = process_time()
        move, _, plan = solver.hint(tables[-1], kept := plan, skill)
        game.seconds.append(process_time() - started)
        if move is None or plan is None:
            return game
        if plan is not kept:
            game.plans.append(plan)
        tables.append(play(tables[-1], move, deal))
        game.line.append(move)
        assert tables[-1] not in visited, f"The hints went round in a circle: {deal}"
        visited.add(tables[-1])
