"""Checks the coach on games of its own player, on shuffles that nothing was fitted to.

    python -m benchmarks.solver.coach chances --suits 4 --games 2000 [--log FILE]

chances   Whether each tenth of predicted chance is won that often, and luck averages zero.
planted   Whether one bad move, put into a good game, is among the three that a review names.
reviews   Accuracy, luck, named decisions and time, for whole reviews of a bot's games.
"""

import argparse
import math
import random
from collections import Counter
from collections.abc import Iterator
from functools import partial
from statistics import fmean, stdev
from time import process_time
from typing import Any

from benchmarks.solver.figures import share, spread
from benchmarks.solver.hinted import Game, hinted_game, shuffle
from benchmarks.solver.series import add_choice_of_games, results
from games import solver
from games.engine.choices import legal_moves
from games.engine.foresight import after, empty_columns, is_final, turning
from games.engine.table import DEAL, Move, View, can_deal
from games.solver.coach.calibration import chance_of
from games.solver.hints.plans import COACH, Plan

_CLOSE = (0.1, 0.95)
"""No mistake can cost much in a game that is all but decided."""


def chances(suits: int, number: int) -> dict[str, Any]:
    """The player's own plans are the coach's, so its game needs no second search."""
    game = hinted_game(shuffle(suits, number), COACH)
    predicted = [
        round(chance_of(plan, suits), 4) for plan in game.plans if math.isfinite(plan.odds)
    ]
    return {"won": game.won, "chances": predicted}


def report_chances(games: list[dict[str, Any]]) -> None:
    print(f"won {share(sum(game['won'] for game in games), len(games))}")
    for tenth in range(10):
        # The positions of one game share its result, so the error is counted by games.
        inside = [
            (game["won"], mine)
            for game in games
            if (mine := [each for each in game["chances"] if min(int(10 * each), 9) == tenth])
        ]
        if count := sum(len(mine) for _, mine in inside):
            gaps = [sum(won - each for each in mine) for won, mine in inside]
            predicted = sum(sum(mine) for _, mine in inside) / count
            print(
                f"predicted {predicted:.1%}, won {predicted + sum(gaps) / count:.1%} "
                f"± {math.hypot(*gaps) / count:.1%}, in {len(inside)} games"
            )
    # With every decision the player's own, all that is left from the opening to the result is luck.
    print(f"luck: {_average([100 * (game['won'] - game['chances'][0]) for game in games])} points")


def planted(suits: int, number: int) -> dict[str, Any] | None:
    """None if the game gave no opening for a mistake."""
    good = hinted_game(shuffle(suits, number), COACH)
    if not (blunders := _blunders(good, suits)):
        return None
    rng = random.Random(number)
    kind = rng.choice(sorted(blunders))
    depth, move = rng.choice(blunders[kind])
    game = hinted_game(good.deal, COACH, [*good.line[:depth], move])
    named = solver.coach(game.tables, game.line, suits).mistakes
    return {"kind": kind, "named": depth in [mistake.depth for mistake in named]}


def _blunders(game: Game, suits: int) -> dict[str, list[tuple[int, Move]]]:
    """Moves that any good player would call bad. The network has no say in which they are."""
    found: dict[str, list[tuple[int, Move]]] = {}
    for plan in game.plans:
        view = plan.tables[0]
        if _CLOSE[0] < chance_of(plan, suits) < _CLOSE[1]:
            for kind, move in _bad_moves(view, plan):
                found.setdefault(kind, []).append((game.tables.index(view), move))
    return found


def _bad_moves(view: View, plan: Plan) -> Iterator[tuple[str, Move]]:
    end = plan.tables[-1]
    if can_deal(view) and turning(end):
        yield "dealing with a card to turn", DEAL
    if len(empty := empty_columns(view)) == 1 and (turning(end) or empty_columns(end)):
        for move in legal_moves(view):
            idle = not turning(after(view, move)) and move not in plan.moves
            if move[1] in empty and idle and is_final(view, move):
                yield "wasting the only empty column", move


def report_planted(games: list[dict[str, Any] | None]) -> None:
    tried = Counter(game["kind"] for game in games if game)
    named = Counter(game["kind"] for game in games if game and game["named"])
    print(f"named: {share(named.total(), tried.total())}")
    for kind, count in tried.items():
        print(f"  {kind}: {share(named[kind], count)}")


def reviews(suits: int, number: int, level: int | None = None) -> dict[str, Any]:
    game = hinted_game(shuffle(suits, number), solver.SKILLS[level - 1] if level else COACH)
    started = process_time()
    found = solver.coach(game.tables, game.line, suits)
    return {
        "seconds": process_time() - started,
        "accuracy": found.accuracy,
        "luck": found.luck,
        "surprise": game.won - found.opening,
        "named": len(found.mistakes),
    }


def report_reviews(games: list[dict[str, Any]]) -> None:
    print(f"{len(games)} reviews take {spread([game['seconds'] for game in games])}")
    print(f"accuracy: {_average([100 * game['accuracy'] for game in games if game['accuracy']])}")
    print(f"luck: {_average([100 * game['luck'] for game in games])}")
    decided = [100 * (game["surprise"] - game["luck"]) for game in games]
    print(f"points that decisions made: {_average(decided)}")
    print(f"decisions named: {_average([game['named'] for game in games])}")


def _average(values: list[float]) -> str:
    return f"{fmean(values):.1f} ± {stdev(values) / math.sqrt(len(values)):.1f}"


def main() -> None:
    parser = argparse.ArgumentParser(
        prog="python -m benchmarks.solver.coach",
        description=__doc__,
        formatter_class=argparse.RawDescriptionHelpFormatter,
    )
    parser.add_argument("measure", choices=("chances", "planted", "reviews"))
    add_choice_of_games(parser)
    parser.add_argument("--level", type=int, choices=range(1, 6), help="of the bot to review")
    options = parser.parse_args()
    solver.warm()
    if options.measure == "chances":
        report_chances(results(partial(chances, options.suits), options))
    elif options.measure == "planted":
        report_planted(results(partial(planted, options.suits), options))
    else:
        report_reviews(results(partial(reviews, options.suits, level=options.level), options))


if __name__ == "__main__":
    main()
