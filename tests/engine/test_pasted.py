"""Cards as people type them."""

import json
from contextlib import suppress

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from games.engine.cards import deck
from games.engine.pasted import BadDeal, read_deal
from tests.cards import won_game

DEAL, TEXT = won_game(617, 4)["deal"], won_game(617, 4)["cards"]
SYMBOLS = str.maketrans("SHDC", "♠♥♦♣")

SPELLINGS = {
    "lower case": TEXT.lower(),
    "10 for T": TEXT.replace("T", "10"),
    "symbols": TEXT.translate(SYMBOLS),
    "emoji": TEXT.translate(SYMBOLS).replace(" ", "\ufe0f "),
    "commas": TEXT.replace(" ", ", ") + ",",
    "lines from Windows": "\ufeff" + TEXT.replace(" ", "\r\n\r\n"),
    "a spreadsheet row": TEXT.replace(" ", "\t"),
    "no-break spaces": TEXT.replace(" ", "\xa0"),
    "no separators": TEXT.replace(" ", "").replace("T", "10"),
    "a JSON list": json.dumps(DEAL),
}


@pytest.mark.parametrize("spelling", SPELLINGS)
def test_any_usual_spelling_gives_the_same_deal(spelling):
    assert read_deal(SPELLINGS[spelling], 4) == DEAL


@settings(max_examples=300)
@given(st.text() | st.text("A210TJshSH♠ ,\n"), st.integers(0, len(TEXT)), st.integers(0, 4))
def test_damaged_text_gives_a_whole_deck_or_a_message(noise, at, cut):
    with suppress(BadDeal):
        assert sorted(read_deal(TEXT[:at] + noise + TEXT[at + cut :], 4)) == sorted(deck(4))
