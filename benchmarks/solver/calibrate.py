"""Fits the coach's chances to its player's games, and saves the result in the package.

python -m benchmarks.solver.calibrate --suits 4 --games 1000
"""

import argparse
import json
from typing import cast

import numpy as np

from benchmarks.solver.hinted import hinted_game, shuffle
from benchmarks.solver.series import add_choice_of_games, results
from games.engine.deals import STOCK_ROWS
from games.solver.coach.calibration import CALIBRATION_FILE, read_calibration
from games.solver.compiling import Array
from games.solver.hints.plans import COACH

_STEPS = 30
_TRACE_DECAY = 0.9
_STIFFNESS = 20.0
"""Holds the scale near 1 and the shift near 0 where there is little to go by."""


def fit(games: list[tuple[bool, list[tuple[int, float]]]]) -> list[list[float]]:
    """A scale and a shift for each number of deals left, from the last deal back to the opening.

    Each plan is fitted to a blend of the result and of the chances after it, as in training. That
    is steadier than the result alone, and it makes luck average zero.
    """
    plans = np.array([plan for _, plans in games for plan in plans])
    stocks, odds = plans[:, 0].astype(int), plans[:, 1]
    inputs = np.stack([odds, np.ones_like(odds)], axis=1)
    fitted = np.tile([1.0, 0.0], (STOCK_ROWS + 1, 1))
    for _ in range(_STEPS):
        chances = (1 + np.tanh((inputs * fitted[stocks]).sum(axis=1) / 2)) / 2
        errors = _targets(games, chances) - chances
        for stock, pair in enumerate(fitted):
            rows = (stocks == stock) & np.isfinite(odds)
            x, doubt = inputs[rows], (chances * (1 - chances))[rows]
            slope = x.T @ errors[rows] - _STIFFNESS * (pair - (1, 0))
            pair += np.linalg.solve((x.T * doubt) @ x + _STIFFNESS * np.eye(2), slope)
    return cast(list[list[float]], fitted.round(3).tolist())


def _targets(games: list[tuple[bool, list[tuple[int, float]]]], chances: Array) -> Array:
    targets, later = [], chances.tolist()
    for won, plans in reversed(games):
        target = float(won)
        for _ in plans:
            targets.append(target)
            target = _TRACE_DECAY * target + (1 - _TRACE_DECAY) * later.pop()
    return np.array(targets[::-1])


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m benchmarks.solver.calibrate")
    add_choice_of_games(parser)
    options = parser.parse_args()

    def play(number: int) -> tuple[bool, list[tuple[int, float]]]:
        game = hinted_game(shuffle(options.suits, number, "calibration"), COACH)
        return game.won, [(plan.tables[0].stock, round(plan.odds, 3)) for plan in game.plans]

    games = results(play, options)
    print(f"won {sum(won for won, _ in games)} of {len(games)}")
    calibration = read_calibration() | {str(options.suits): fit(games)}
    CALIBRATION_FILE.write_text(json.dumps(calibration) + "\n", encoding="utf-8")


if __name__ == "__main__":
    main()
