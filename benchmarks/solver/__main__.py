"""Measures the search for wins in CPU time on numbered deals, which no tuner plays.

python -m benchmarks.solver first-win --suits 4 --deals 2000
"""

import argparse
from collections import Counter
from collections.abc import Callable, Sequence
from functools import partial
from statistics import mean, median
from time import process_time

from tqdm import tqdm

from benchmarks.solver.figures import share, spread
from benchmarks.solver.hinted import hinted_game
from games import solver
from games.engine import deals
from games.engine.deals import Deal
from games.engine.table import Move, is_won, opening, play_line


def timed[Result](call: Callable[[], Result], times: list[float]) -> Result:
    started = process_time()
    result = call()
    times.append(process_time() - started)
    return result


def find_wins(search: Callable[[Deal], Sequence[Move]], chosen: dict[int, Deal]) -> None:
    times: list[float] = []
    won: dict[int, tuple[float, int]] = {}
    for number, deal in tqdm(chosen.items(), disable=None, leave=False):
        line = timed(partial(search, deal), times)
        if is_won(play_line(opening(deal), line, deal)):
            won[number] = times[-1], len(line)
    print(f"won {share(len(won), len(chosen))}; a deal takes {spread(times)}")
    for limit in (0.1, 0.25, 1):
        print(f"within {limit} s: {sum(seconds <= limit for seconds, _ in won.values())}")
    if lengths := [moves for _, moves in won.values()]:
        print(f"moves: median {median(lengths)}, mean {mean(lengths):.1f}")
    if 0 < len(chosen) - len(won) <= 50:
        print("not won:", *sorted(chosen.keys() - won.keys()))


def after_last_deal(chosen: dict[int, Deal], seconds: float) -> None:
    results: Counter[str] = Counter()
    times: list[float] = []
    for deal in tqdm(chosen.values(), disable=None, leave=False):
        view = next(table for table in hinted_game(deal).tables if not table.stock)
        results[timed(partial(solver.solve, view, deal, seconds), times).result] += 1
    for result in ("won", "lost", "unknown"):
        print(f"{result}: {share(results[result], len(chosen))}")
    print(spread(times))


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m benchmarks.solver", description=__doc__)
    parser.add_argument("measure", choices=("first-win", "par", "last-deal"))
    parser.add_argument("--suits", type=int, choices=(1, 2, 4), default=4)
    parser.add_argument("--deals", type=int, default=200, help="how many")
    parser.add_argument("--start", type=int, default=1, help="the number of the first")
    parser.add_argument("--seconds", type=float, default=1.0, help="for each position")
    options = parser.parse_args()
    numbers = range(options.start, options.start + options.deals)
    chosen = {number: deals.numbered(number, options.suits) for number in numbers}
    solver.warm()
    if options.measure == "first-win":
        find_wins(lambda deal: solver.solve(opening(deal), deal, options.seconds).line, chosen)
    elif options.measure == "par":
        find_wins(lambda deal: solver.par(deal) or (), chosen)
    else:
        after_last_deal(chosen, options.seconds)


if __name__ == "__main__":
    main()
