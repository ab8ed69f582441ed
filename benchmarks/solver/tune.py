"""Tunes one style's weights by an evolution strategy, and saves them in the package.

    python -m benchmarks.solver.tune short4 --width 64 --seconds 300

Each step nudges all weights at random, tries the nudge and its opposite on the same cards, and
moves towards the one that did better.
"""

import argparse
import json
import math
from collections.abc import Callable
from time import process_time

import numpy as np

from benchmarks.solver.selfplay import play_game
from games.engine.cards import deck
from games.engine.table import opening
from games.solver.compiling import Array, kernel_entry
from games.solver.hints.planner import Planner, best_plan
from games.solver.hints.plans import Skill, planner_for
from games.solver.search.layout import Pack
from games.solver.search.packing import pack_of, pack_table
from games.solver.search.styles import STYLES_FILE, Style, Weights, read_weights, style_of
from games.solver.wins import one_pass

# How far to nudge a weight. The others are costs of a like size.
_USUAL_NUDGE = 20.0
_NUDGES = {
    "off_suit": 10,
    "off_suit_by_rank": 10,
    "column": 70,
    "column_scale": 3,
    "off_suit_load": 0.5,
    "face_down_load": 1,
    "king_load": 1.2,
    "floor_load": 1,
    "run": 50,
    "move": 4,
    "detour": 3,
    "lands_suited": 12,
    "lands_off_suit": 8,
    "percent_if_free": 7,
    "percent_if_king": 7,
    "percent_if_later_king": 4,
    "patience": 1,
    "last_patience": 2,
    "family": 2,
    "pool_family": 2,
}
# For each suit count, the length at which a win earns nothing and the moves that earn one point.
_LONG_WINS = {1: (125, 6), 2: (125, 10), 4: (160, 22)}
_GAMES, _TABLES_A_STEP, _HINTS_REWARD = 400, 40, 15


def reward(name: str, playing: Style, width: int, seed: int) -> float:
    """`short1` to `short4` are for par, and the rest for a quick first win."""
    rng, started = np.random.default_rng(seed), process_time()
    suits = int(name[-1]) if name.startswith("short") else 4
    deal = tuple(rng.permutation(deck(suits)).tolist())
    line = one_pass(*pack_table(opening(deal), deal), playing, width)
    effort = 0.2 * math.log(process_time() - started)
    if line is None:
        return -effort
    if name.startswith("short"):
        longest, point = _LONG_WINS[suits]
        return max(0, (longest - len(line)) / point) - effort
    return 1.4 - len(line) / 500 - effort


def hints_judge(weights: Weights, width: int, seed: int) -> Callable[[Style, int], float]:
    """Judges `unseen` by what the network makes of its plans, which is far steadier than wins."""
    planner = planner_for(4, Skill(style_of(weights).shape(width)))
    rng = np.random.default_rng(seed)
    turns = np.concatenate([play_game(4, planner, planner, 0, rng)[1] for _ in range(_GAMES)])

    def judge(playing: Style, choice: int) -> float:
        trying, chances = planner._replace(stages=playing.stages), 0.0
        for turn in np.random.default_rng(choice).choice(turns, _TABLES_A_STEP):
            trying.beam.rows[0] = turn["position"]
            chances += _best_chance(trying, pack_of(turn["faces"].tolist())[0])
        return _HINTS_REWARD * chances

    return judge


@kernel_entry
def _best_chance(planner: Planner, pack: Pack) -> float:
    return 1 / (1 + math.exp(-best_plan(planner, pack)[1]))


def tune(
    weights: Weights, judge: Callable[[Style, int], float], seconds: float, rate: float, seed: int
) -> Weights:
    """Returns the average of the last third of the steps."""
    keys = [(part, name) for part in weights for name in weights[part]]
    names = sorted({name for _, name in keys})
    same_name = [names.index(name) for _, name in keys]
    sizes = np.array([_NUDGES.get(name, _USUAL_NUDGE) for _, name in keys])

    def named(values: Array) -> Weights:
        parts: Weights = {part: {} for part in weights}
        for (part, name), value in zip(keys, values.tolist(), strict=True):
            parts[part][name] = value
        return parts

    rng, started = np.random.default_rng(seed), process_time()
    steps = [np.array([weights[part][name] for part, name in keys])]
    while process_time() - started < seconds:
        # A weight tends to want the same change at every stage, so half of its nudge is shared.
        nudge = 0.7 * sizes * (rng.normal(size=len(keys)) + rng.normal(size=len(names))[same_name])
        shuffle = int(rng.integers(2**63))
        more, less = (judge(style_of(named(steps[-1] + way * nudge)), shuffle) for way in (1, -1))
        steps.append(steps[-1] + rate * (more - less) / 2 * nudge)
    return named(np.mean(steps[2 * len(steps) // 3 :], axis=0).round(1))


def main() -> None:
    styles = read_weights()
    parser = argparse.ArgumentParser(prog="python -m benchmarks.solver.tune", description=__doc__)
    parser.add_argument("style", choices=styles)
    parser.add_argument("--width", type=int, default=32)
    parser.add_argument("--seconds", type=float, default=300, help="of CPU time")
    parser.add_argument("--rate", type=float, default=0.02)
    parser.add_argument("--seed", type=int, default=0)
    options = parser.parse_args()

    def by_wins(playing: Style, shuffle: int) -> float:
        return reward(options.style, playing, options.width, shuffle)

    weights = styles[options.style]
    is_for_hints = options.style == "unseen"
    judge = hints_judge(weights, options.width, options.seed) if is_for_hints else by_wins
    judge(style_of(weights), 0)  # compiles
    styles[options.style] = tune(weights, judge, options.seconds, options.rate, options.seed)
    STYLES_FILE.write_text(json.dumps(styles, indent=2) + "\n", encoding="utf-8")


if __name__ == "__main__":
    main()
