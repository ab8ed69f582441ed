"""The games that these tests play, and what the server holds of them."""

import json
from pathlib import Path

from games.engine.state import fold
from games.play import timed
from games.play.models import Game
from tests.browser.driver import as_shown
from tests.cards import RULE_CASES, won_game

PHONE = {"width": 390, "height": 844}
PHONE_ON_ITS_SIDE = {"width": 844, "height": 390}
DESK = {"width": 1440, "height": 900}

LINE = won_game()["moves"]
BEST_PLACES = [
    move if move == "deal" else tuple(move)
    for move in json.loads((Path(__file__).parent / "best-places.json").read_text())["moves"]
]


def rule_case(words):
    """The new-game fields and the moves of the rule case with these words in its name."""
    case = next(case for case in RULE_CASES if words in case["name"])
    return {"suits": case["suits"], "cards": case["cards"]}, case["moves"]


def state_after(actions, suits=1):
    return fold(won_game(617, suits)["deal"], actions)


def shown_after(actions, suits=1):
    return as_shown(state_after(actions, suits).view)


def stored(table):
    return timed.load(Game.objects.get(key=table.key)).state


def agrees_with_server(table):
    return table.read() == as_shown(stored(table).view)
