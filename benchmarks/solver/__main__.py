"""Measures the solver in CPU time on numbered deals, which no tuner plays.

python -m benchmarks.solver first-win --suits 4 --deals 2000 [--prototype FOLDER]
"""

import argparse
import math
from collections import Counter
from collections.abc import Callable, Sequence
from functools import partial
from pathlib import Path
from statistics import mean, median
from time import process_time
from typing import TypeAlias, TypeVar

from tqdm import tqdm

from benchmarks.solver import prototype
from games import solver
from games.engine import deals
from games.engine.deals import Deal
from games.engine.table import DEAL, Move, is_won, opening, play, play_line
from games.solver.hints.planner import plan_for

Player: TypeAlias = Callable[[Deal], Sequence[Move]]
_Result = TypeVar("_Result")


def timed(call: Callable[[], _Result], times: list[float]) -> _Result:
    started = process_time()
    result = call()
    times.append(process_time() - started)
    return result


def spread(times: list[float]) -> str:
    ranked = sorted(times)
    figures = {"median": median(times), "mean": mean(times), "p99": ranked[len(times) * 99 // 100]}
    figures["most"] = ranked[-1]
    return ", ".join(f"{name} {1000 * seconds:.2f} ms" for name, seconds in figures.items())


def share(count: int, total: int) -> str:
    error = math.sqrt(count * (total - count) / total) / total
    return f"{count} of {total} ({count / total:.2%} ± {error:.2%})"


def compare(players: dict[str, Player], chosen: dict[int, Deal]) -> None:
    """The players take turns on each deal, so that they share whatever else the machine does."""
    times: dict[str, list[float]] = {name: [] for name in players}
    wins: dict[str, dict[int, tuple[float, int]]] = {name: {} for name in players}
    for player in players.values():
        player(deals.numbered(1, suits=1))
    for number, deal in tqdm(chosen.items(), disable=None, leave=False):
        for name, player in players.items():
            line = timed(partial(player, deal), times[name])
            if is_won(play_line(opening(deal), line, deal)):
                wins[name][number] = times[name][-1], len(line)
    for name, won in wins.items():
        print(f"{name}: won {share(len(won), len(chosen))}; a deal takes {spread(times[name])}")
        for limit in (0.1, 0.25, 1):
            print(f"  within {limit} s: {sum(seconds <= limit for seconds, _ in won.values())}")
        if lengths := [moves for _, moves in won.values()]:
            print(f"  moves: median {median(lengths)}, mean {mean(lengths):.1f}")
        if 0 < len(chosen) - len(won) <= 50:
            print("  not won:", *sorted(chosen.keys() - won.keys()))


def hinted_game(deal: Deal, effort: solver.Effort) -> list[Move]:
    """Asks afresh at every move, as a player does."""
    view, line = opening(deal), []
    while move := solver.hint(view, effort).move:
        view = play(view, move, deal)
        line.append(move)
    return line


def lone_hints(chosen: dict[int, Deal], effort: solver.Effort) -> None:
    """Times hints that find nothing remembered from the hint before."""
    times: list[float] = []
    for deal in list(chosen.values())[: 1 + len(chosen) // 50]:
        view = opening(deal)
        while move := timed(partial(solver.hint, view, effort), times).move:
            view = play(view, move, deal)
            plan_for.cache_clear()
    print(f"{len(times)} hints, each from nothing: {spread(times)}")


def after_last_deal(player: Player, chosen: dict[int, Deal], seconds: float) -> None:
    results: Counter[str] = Counter()
    times: list[float] = []
    for deal in tqdm(chosen.values(), disable=None, leave=False):
        line = player(deal)
        dealt = max(index for index, move in enumerate(line) if move == DEAL) + 1
        view = play_line(opening(deal), line[:dealt], deal)
        results[timed(partial(solver.solve, view, deal, seconds), times).result] += 1
    for result in ("won", "lost", "unknown"):
        print(f"{result}: {share(results[result], len(chosen))}")
    print(spread(times))


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m benchmarks.solver", description=__doc__)
    parser.add_argument("measure", choices=("first-win", "par", "hints", "last-deal"))
    parser.add_argument("--suits", type=int, choices=(1, 2, 4), default=4)
    parser.add_argument("--deals", type=int, default=200, help="how many")
    parser.add_argument("--start", type=int, default=1, help="the number of the first")
    parser.add_argument("--seconds", type=float, default=1.0, help="for each position")
    parser.add_argument("--effort", choices=("quick", "full"), default="full")
    parser.add_argument("--prototype", type=Path, help="a folder with the prototype, to run beside")
    options = parser.parse_args()
    numbers = range(options.start, options.start + options.deals)
    chosen = {number: deals.numbered(number, options.suits) for number in numbers}
    hinted = partial(hinted_game, effort=options.effort)
    rivals: dict[str, tuple[Player, Player]] = {
        "first-win": (
            lambda deal: solver.solve(opening(deal), deal, options.seconds).line,
            prototype.first_win,
        ),
        "par": (lambda deal: solver.par(deal) or (), prototype.par),
        "hints": (hinted, prototype.hinted_game),
        "last-deal": (hinted, prototype.hinted_game),
    }
    ours, theirs = rivals[options.measure]
    players = {"solver": ours}
    if options.prototype:
        prototype.load(options.prototype)
        players["prototype"] = theirs

    if options.measure == "last-deal":
        for name, player in players.items():
            print(f"In games played by the {name}'s hints:")
            after_last_deal(player, chosen, options.seconds)
    else:
        compare(players, chosen)
    if options.measure == "hints":
        lone_hints(chosen, options.effort)


if __name__ == "__main__":
    main()
