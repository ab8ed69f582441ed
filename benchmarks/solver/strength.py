"""Measures how often following hints wins, and what a hint costs, on shuffles that no tuner plays.

    python -m benchmarks.solver.strength --suits 4 --games 3000 [--level 1] [--log FILE]

The same numbers are always the same games. With a log, a run goes on where the last one stopped.
"""

import argparse
import resource
from statistics import mean
from typing import Any

import psutil

from benchmarks.solver.figures import share, spread
from benchmarks.solver.hinted import hinted_game, shuffle
from benchmarks.solver.series import add_choice_of_games, results
from games import solver
from games.engine.progress import progress


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m benchmarks.solver.strength")
    add_choice_of_games(parser)
    parser.add_argument("--level", type=int, choices=range(1, 6), default=5, help="of a bot")
    options = parser.parse_args()
    solver.warm()
    at_rest = psutil.Process().memory_info().rss // 2**20

    def play(number: int) -> dict[str, Any]:
        game = hinted_game(shuffle(options.suits, number), solver.SKILLS[options.level - 1])
        seconds = [round(each, 5) for each in game.seconds]
        return {"won": game.won, "progress": progress(game.tables[-1]), "seconds": seconds}

    games = results(play, options)
    wins = [len(game["seconds"]) - 1 for game in games if game["won"]]
    print(f"won {share(len(wins), len(games))}, in {mean(wins or [0]):.0f} moves on average")
    print(f"progress at the end: {mean(game['progress'] for game in games):.0f}% on average")
    print(f"a game takes {spread([sum(game['seconds']) for game in games])}")
    print(f"a hint takes {spread([each for game in games for each in game['seconds']])}")
    peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss // 1024
    print(f"the process grew from {at_rest} MB to {peak} MB")


if __name__ == "__main__":
    main()
