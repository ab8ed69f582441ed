from typing import get_args

import pytest

from games.engine.deals import numbered, to_text
from games.engine.pasted import BadDeal, read_deal
from games.engine.table import IllegalMove, Rule
from games.play.wording import why_bad_deal, why_hinted, why_illegal
from games.solver.hints.reasons import Reason

DEAL = numbered(617, 4)
TEXT = to_text(DEAL)


def test_every_rule_has_a_sentence_of_its_own():
    assert len({why_illegal(IllegalMove(rule)) for rule in get_args(Rule.__value__)}) == len(
        get_args(Rule.__value__)
    )


def test_every_reason_for_a_hint_has_a_sentence_of_its_own():
    assert len(set(map(why_hinted, get_args(Reason.__value__)))) == len(get_args(Reason.__value__))


@pytest.mark.parametrize(
    ("text", "words"),
    [
        (TEXT.replace("TH", "AS"), "Missing: 10H ×2. Extra: AS ×2."),
        (TEXT[3:], f"103 cards and needs 104. Missing: {DEAL[0].replace('T', '10')}"),
        ("AS 2S 11S", "Card 3, “11S”"),
        ("AS", "QS ×2 and 40 more."),
    ],
)
def test_a_wrong_paste_is_told_what_is_wrong(text, words):
    with pytest.raises(BadDeal) as raised:
        read_deal(text, 4)
    assert words in why_bad_deal(raised.value)
