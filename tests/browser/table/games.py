"""The games that these tests play, and what the server holds of them."""

import json
import re
from itertools import count
from pathlib import Path

from games.engine.choices import legal_moves
from games.engine.deals import numbered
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


def stuck_deal():
    """The new-game fields of the first deal that has no move once the whole stock is dealt."""
    dealt = ((number, fold(numbered(number, 1), ["deal"] * 5).view) for number in count(1))
    return {"suits": 1, "deal": next(number for number, view in dealt if not legal_moves(view))}


def state_after(actions, suits=1):
    return fold(won_game(617, suits)["deal"], actions)


def shown_after(actions, suits=1):
    return as_shown(state_after(actions, suits).view)


def stored(table):
    return timed.load(Game.objects.get(key=table.key)).state


def agrees_with_server(table):
    return table.read() == as_shown(stored(table).view)


def alter(table, kind, change):
    """Reload the page, and from then on change the server's messages of one type on their way."""

    def intercept(route):
        def forward(text):
            message = json.loads(text)
            if message["type"] == kind:
                change(message)
            route.send(json.dumps(message))

        route.connect_to_server().on_message(forward)

    table.page.route_web_socket(re.compile("/ws/games/"), intercept)
    table.page.reload()
    table.settle()
