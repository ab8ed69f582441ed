"""Trains the hints’ network on its own games by temporal differences, and saves it in the package.

python -m benchmarks.solver.train --suits 4 --seconds 600 [--begin nothing]
"""

import argparse
import math
from time import process_time

import numpy as np

from benchmarks.solver.selfplay import play_game
from games.solver.compiling import Array, kernel_entry, signed
from games.solver.hints.features import DESCRIPTION, GROUPS, Description
from games.solver.hints.network import (
    ACTIVITY,
    KINDS,
    NETWORK,
    Activity,
    Network,
    kind_of,
    log_odds,
    network_file,
    trained_network,
)
from games.solver.hints.plans import GLANCE, SKILLS, planner_for
from games.solver.hints.vectors import LANES, add_scaled

_MEMORY = 600_000
# The coach has to judge what people play too, so in half of the games the player slips at times.
_SLIPS_OF_A_ROUND = (0, 0.05) * 50
_BATCHES_A_ROUND, _BATCH = 14, 1024
_LAST_RATE, _WEIGHT_DECAY = 5e-5, 0.02
_TRACE_DECAY = 0.75


def untrained(rng: np.random.Generator) -> Array:
    network = np.zeros(1, NETWORK)
    for name in ("fact", "mix", "verdict"):
        network[name] = rng.normal(0, 0.05, network[name].shape)
    network["mix_bias"], network["verdict_bias"] = 0.1, -1.5
    return network


def targets_of(won: bool, turns: Array) -> Array:
    """For each turn, a blend of the result and of what the network made of the turns after it."""
    targets, target = np.empty(len(turns)), float(won)
    chances, slips = turns["chance"].tolist(), turns["slip"].tolist()
    for turn in reversed(range(len(turns))):
        targets[turn] = target
        # What follows a slip says nothing of the table before it.
        decay = 0 if slips[turn] else _TRACE_DECAY
        target = decay * target + (1 - decay) * chances[turn]
    return targets


def train(network: Array, suits: int, seconds: float, rate: float, seed: int) -> None:
    """Takes turns at playing games and at learning, with Adam, from the recent ones."""
    descriptions, targets = np.zeros(_MEMORY, DESCRIPTION), np.zeros(_MEMORY)
    gradient, activity = np.zeros(1, NETWORK), np.zeros(1, ACTIVITY)
    weights, slope = network.view(np.float32), gradient.view(np.float32)
    momentum, square = np.zeros_like(weights), np.zeros_like(weights)
    planner, careless = (
        planner_for(suits, skill)._replace(network=network[0]) for skill in (GLANCE, SKILLS[1])
    )
    rng = np.random.default_rng(seed)
    play_game(suits, planner, careless, 0, rng)  # compiles
    started, stored, steps = process_time(), 0, 0
    while (done := (process_time() - started) / seconds) < 1:
        games = [play_game(suits, planner, careless, slips, rng) for slips in _SLIPS_OF_A_ROUND]
        for won, turns in games:
            places = (stored + np.arange(len(turns))) % _MEMORY
            descriptions[places], targets[places] = turns["end"], targets_of(won, turns)
            stored += len(places)
        for _ in range(_BATCHES_A_ROUND if stored > _MEMORY / 20 else 0):
            slope[:] = 0
            picks = rng.integers(min(stored, _MEMORY), size=_BATCH)
            _add_gradients(network[0], gradient[0], activity[0], descriptions, targets, picks)
            steps += 1
            momentum += 0.1 * (slope - momentum)
            square += 0.005 * (slope**2 - square)
            step = rate * (_LAST_RATE / rate) ** done
            step *= min(1, steps / 100) * math.sqrt(1 - 0.995**steps)
            weights -= step * (momentum / (np.sqrt(square) + 1e-3) + _WEIGHT_DECAY * weights)
        print(f"\r{done:.0%}: won {sum(won for won, _ in games)} of {len(games)} ", end="")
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
                weights, total = network.mix[kind, lane], np.float32(0)
                for other in range(LANES):
                    total += weights[other] * mixed[other]
                activity.kind[kind, lane] = total
        start = 0
        for group in range(GROUPS):
            row, end = activity.group[group], signed(description.ends[group])
            above = activity.kind[kind_of(group)]
            for lane in range(LANES):
                row[lane] = above[lane] if row[lane] > 0 else np.float32(0)
            for index in range(start, end):
                add_scaled(gradient.fact[description.facts[index]], row, 1)
            start = end


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m benchmarks.solver.train", description=__doc__)
    parser.add_argument("--suits", type=int, choices=(1, 2, 4), default=4)
    parser.add_argument("--seconds", type=float, default=600, help="of CPU time")
    parser.add_argument(
        "--begin", choices=("nothing", "1", "2", "4"), help="another suit count's network, or none"
    )
    parser.add_argument("--rate", type=float, default=5e-4, help="of learning, at first")
    parser.add_argument("--seed", type=int, default=0)
    options = parser.parse_args()
    if options.begin == "nothing":
        network = untrained(np.random.default_rng(options.seed))
    else:
        network = trained_network(int(options.begin or options.suits))
    train(network, options.suits, options.seconds, options.rate, options.seed)
    arrays = {name: network[name][0] for name in Network.__annotations__}
    np.savez_compressed(network_file(options.suits), **arrays)


if __name__ == "__main__":
    main()
