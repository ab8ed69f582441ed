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


def test_a_wrong_deck_names_what_is_missing_and_extra():
    with pytest.raises(BadDeal, match=r"Missing: 10H ×2\. Extra: AS ×2\."):
        read_deal(TEXT.replace("TH", "AS"), 4)


def test_a_short_deck_says_how_many_cards_it_has():
    with pytest.raises(BadDeal, match=f"103 cards and needs 104. Missing: {DEAL[0]}"):
        read_deal(TEXT[3:], 4)


def test_a_word_that_is_no_card_is_quoted_with_its_place():
    with pytest.raises(BadDeal, match="Card 3, “11S”"):
        read_deal("AS 2S 11S", 1)


@settings(derandomize=True, deadline=None, max_examples=300)
@given(st.text() | st.text("A210TJshSH♠ ,\n"), st.integers(0, len(TEXT)), st.integers(0, 4))
def test_damaged_text_gives_a_whole_deck_or_a_message(noise, at, cut):
    with suppress(BadDeal):
        assert sorted(read_deal(TEXT[:at] + noise + TEXT[at + cut :], 4)) == sorted(deck(4))
