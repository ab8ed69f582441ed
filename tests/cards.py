"""The shared test deals, and short ways to write a table."""

import json
import random
from pathlib import Path

from games.engine import deals
from games.engine.choices import legal_moves
from games.engine.state import apply, start
from games.engine.table import View, can_deal, column_of


def _load(name):
    cases = json.loads((Path(__file__).parent / "data" / name).read_text())
    for case in cases:
        case["deal"] = deals.from_text(case["cards"])
        case["moves"] = [move if move == "deal" else tuple(move) for move in case["moves"]]
    return cases


WON_GAMES = _load("won-games.json")
RULE_CASES = _load("rule-cases.json")


def won_game(number=617, suits=1):
    return next(game for game in WON_GAMES if (game["number"], game["suits"]) == (number, suits))


def table(*columns, stock=0, runs=""):
    """`table("## 9S 8S", "", "TH")`: each # is a face-down card. Columns not given hold a King."""
    written = [*columns, *["KC"] * (10 - len(columns))]
    built = [column_of(text.count("#"), tuple(text.replace("#", "").split())) for text in written]
    return View(tuple(built), stock, tuple(runs))


def random_action(state, rng):
    """An action that the engine accepts and that does not give up, or None."""
    options = [*legal_moves(state.view)]
    options += ["deal"] * can_deal(state.view) + ["undo"] * state.can_undo
    options += ["redo"] * state.can_redo + ["restart"] * (state.can_restart and rng.random() < 0.05)
    return rng.choice(options) if options and state.status == "playing" else None


def random_game(seed, length=200):
    """The states of a seeded game. Some start with part of a winning line, to reach late play."""
    rng = random.Random(seed)
    case = rng.choice(WON_GAMES)
    script = case["moves"][: rng.randrange(len(case["moves"]))]
    state = start(case["deal"])
    for n in range(len(script) + length):
        action = script[n] if n < len(script) else random_action(state, rng)
        if action is None:
            return
        yield state, action, (state := apply(state, action))


def hidden_places(view):
    """The places in the deal of the cards that are face down or in the stock."""
    down = [10 * depth + n for n, c in enumerate(view.columns) for depth in range(c.down)]
    return [*down, *range(104 - 10 * view.stock, 104)]


def with_hidden_cards_shuffled(deal, view, rng):
    cards, places = list(deal), hidden_places(view)
    for place, other in zip(places, rng.sample(places, len(places)), strict=True):
        cards[place] = deal[other]
    return tuple(cards)
