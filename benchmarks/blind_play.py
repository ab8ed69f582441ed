"""Measures the games from which the rules for holding a win are set.

python -m benchmarks.blind_play [--deals 100] [--suits 1 2 4]

The hint planner, which sees no hidden card and never undoes, plays fresh deals to the end.
"""

import argparse
from itertools import groupby
from statistics import median
from typing import NamedTuple

from tqdm import trange

from games import solver
from games.engine import state as engine
from games.engine.progress import face_down, is_tidy

_MOST_MOVES = 600


class Win(NamedTuple):
    over_par: float
    tidying: float
    """The share of its moves that "Finish it" could have made."""
    queued: float
    """The share of the others in its longest stretch that shows no card, as could be queued."""


def play(suits: int) -> Win | None:
    deal = solver.winnable_deal(suits)[0]
    game, plan, unseen = engine.start(deal), None, []
    while game.status == "playing" and game.moves < _MOST_MOVES:
        move, _, plan = solver.hint(game.view, plan)
        if move is None:
            return None
        if not is_tidy(game.view):
            unseen.append((game.view.stock, face_down(game.view)))
        game = engine.apply(game, move)
    if game.status != "won" or not (par := solver.par(deal)):
        return None
    stretch = max(len(list(moves)) for _, moves in groupby(unseen))
    return Win(game.moves / len(par), 1 - len(unseen) / game.moves, stretch / len(unseen))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--deals", type=int, default=100)
    parser.add_argument("--suits", type=int, nargs="+", default=[1, 2, 4])
    options = parser.parse_args()
    print("| Suits | Wins | Moves ÷ par: least, median | Tidying, most | Queued, most |")
    print("|--:|--:|--:|--:|--:|")
    for suits in options.suits:
        if wins := [win for _ in trange(options.deals, disable=None) if (win := play(suits))]:
            over_par, tidying, queued = zip(*wins, strict=True)
            print(
                f"| {suits} | {len(wins)} of {options.deals} "
                f"| {min(over_par):.2f}, {median(over_par):.2f} "
                f"| {max(tidying):.0%} | {max(queued):.0%} |",
                flush=True,
            )


if __name__ == "__main__":
    main()
