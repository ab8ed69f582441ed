"""Trains the hints’ network on its own games by temporal differences, and saves it in the package.

python -m benchmarks.solver.train --seconds 600 [--from-nothing]
"""

import argparse
import math
from time import process_time

import numpy as np

from benchmarks.solver.selfplay import Game, play_game
from games.solver.compiling import Array, kernel_entry, signed
from games.solver.hints.features import DESCRIPTION, GROUPS, Description
from games.solver.hints.network import (
    ACTIVITY,
    KINDS,
    NETWORK,
    NETWORK_FILE,
    Activity,
    Network,
    kind_of,
    log_odds,
    trained_network,
)
from games.solver.hints.planner import new_planner
from games.solver.hints.vectors import LANES, add_scaled
from games.solver.search.passes import Shape
from games.solver.search.styles import style

_SHAPE = Shape(80, family_cap=7, pool=80, pool_family_cap=5, patience=12, last_patience=20)
_MEMORY = 400_000
_GAMES_A_ROUND, _BATCHES_A_ROUND, _BATCH = 100, 40, 512
_FIRST_RATE, _LAST_RATE, _WEIGHT_DECAY = 1.5e-3, 2e-4, 0.02
_TRACE_DECAY = 0.6
# Most early games are lost, so a loss is worth a little for the cards that it turned.
_CONSOLATION = 0.3


def untrained(rng: np.random.Generator) -> Array:
    network = np.zeros(1, NETWORK)
    for name in ("fact", "mix", "verdict"):
        network[name] = rng.normal(0, 0.05, network[name].shape)
    network["mix_bias"], network["verdict_bias"] = 0.1, -1.5
    return network


def targets_of(game: Game) -> Array:
    """For each plan, a blend of the result and of what the network made of the plans after it."""
    targets = np.empty(len(game.chances))
    target = 1.0 if game.won else _CONSOLATION * game.turned**2
    for plan in reversed(range(len(targets))):
        targets[plan] = target
        target = _TRACE_DECAY * target + (1 - _TRACE_DECAY) * game.chances[plan]
    return targets


def train(network: Array, suits: int, seconds: float, rng: np.random.Generator) -> None:
    """Takes turns at playing games and at learning, with Adam, from the recent ones."""
    descriptions, targets = np.zeros(_MEMORY, DESCRIPTION), np.zeros(_MEMORY)
    gradient, activity = np.zeros(1, NETWORK), np.zeros(1, ACTIVITY)
    weights, slope = network.view(np.float32), gradient.view(np.float32)
    momentum, square = np.zeros_like(weights), np.zeros_like(weights)
    planner = new_planner(_SHAPE, style("unseen").stages, network)
    play_game(suits, planner, rng)  # compiles
    started, stored, steps = process_time(), 0, 0
    while (done := (process_time() - started) / seconds) < 1:
        games = [play_game(suits, planner, rng) for _ in range(_GAMES_A_ROUND)]
        for game in games:
            places = (stored + np.arange(len(game.chances))) % _MEMORY
            descriptions[places], targets[places] = game.descriptions, targets_of(game)
            stored += len(places)
        for _ in range(_BATCHES_A_ROUND if stored > _MEMORY / 20 else 0):
            slope[:] = 0
            picks = rng.integers(min(stored, _MEMORY), size=_BATCH)
            _add_gradients(network[0], gradient[0], activity[0], descriptions, targets, picks)
            steps += 1
            momentum += 0.1 * (slope - momentum)
            square += 0.005 * (slope**2 - square)
            rate = _FIRST_RATE * (_LAST_RATE / _FIRST_RATE) ** done
            rate *= min(1, steps / 100) * math.sqrt(1 - 0.995**steps)
            weights -= rate * (momentum / (np.sqrt(square) + 1e-3) + _WEIGHT_DECAY * weights)
        print(f"\r{done:.0%}: won {sum(game.won for game in games)} of {len(games)} ", end="")
    print()


@kernel_entry
def _add_gradients(
    network: Network,
    gradient: Network,
    activity: Activity,
    descriptions: Array,
    targets: Array,
    picks: Array,
) -> None:
    """Of the cross-entropy. On the way back, each layer's activity is replaced by its gradient."""
    for pick in picks:
        description: Description = descriptions[pick]
        error = 1 / (1 + math.exp(-log_odds(network, activity, description))) - targets[pick]
        gradient.verdict_bias += error
        mixed = activity.mixed[0]
        for lane in range(LANES):
            gradient.verdict[lane] += error * max(mixed[lane], 0)
            mixed[lane] = error * network.verdict[lane] * (mixed[lane] > 0)
        add_scaled(gradient.mix_bias, mixed, 1)
        for kind in range(KINDS):
            for lane in range(LANES):
                add_scaled(gradient.mix[kind, lane], mixed, activity.kind[kind, lane])
                total = np.float32(0)
                for other in range(LANES):
                    total += network.mix[kind, lane, other] * mixed[other]
                activity.kind[kind, lane] = total
        start = 0
        for group in range(GROUPS):
            row, end = activity.group[group], signed(description.ends[group])
            for lane in range(LANES):
                row[lane] = activity.kind[kind_of(group), lane] * (row[lane] > 0)
            for index in range(start, end):
                add_scaled(gradient.fact[description.facts[index]], row, 1)
            start = end


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m benchmarks.solver.train", description=__doc__)
    parser.add_argument("--suits", type=int, choices=(1, 2, 4), default=4)
    parser.add_argument("--seconds", type=float, default=600, help="of CPU time")
    parser.add_argument("--from-nothing", action="store_true", help="ignore the saved network")
    parser.add_argument("--seed", type=int, default=0)
    options = parser.parse_args()
    rng = np.random.default_rng(options.seed)
    network = untrained(rng) if options.from_nothing else trained_network()
    train(network, options.suits, options.seconds, rng)
    arrays = {name: network[name][0] for name in Network.__annotations__}
    np.savez_compressed(NETWORK_FILE, **arrays)


if __name__ == "__main__":
    main()
