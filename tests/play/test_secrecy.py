"""Shuffling the cards that a player has not seen changes nothing that the server sends."""

import random
from itertools import takewhile

import pytest

from games.engine import deals
from games.engine.state import fold
from tests.cards import random_game, with_hidden_cards_shuffled


def transcript(visitor, deal, actions):
    suits = len({card[1] for card in deal})
    table = visitor.table(visitor.new_game(suits, cards=deals.to_text(deal)))
    answers = [table.state]
    for action in actions:
        answers += [table.do(action), table.do((0, 0, 1))]
    answers.append(table.do("hint"))
    for answer in answers:
        (answer.get("state") or answer).pop("clock_ms", None)
    return answers


@pytest.mark.parametrize("seed", range(4))
def test_no_message_depends_on_the_unseen_cards(site, seed):
    steps = list(takewhile(lambda step: step[2].view.stock > 1, random_game(seed, length=0)))
    deal, line = steps[0][0].deal, [action for _, action, _ in steps]
    twin = with_hidden_cards_shuffled(deal, fold(deal, line).view, random.Random(seed))
    actions = [*line, "undo", "redo", "restart"]
    assert twin != deal
    assert transcript(site.visitor(), twin, actions) == transcript(site.visitor(), deal, actions)
