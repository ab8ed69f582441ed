"""Reads a custom deal the way people type it."""

import re
import unicodedata
from collections import Counter
from dataclasses import dataclass

from games.engine.cards import CARDS, Card, deck
from games.engine.deals import Deal

_SUIT_LETTERS = str.maketrans("♠♤♥♡♦♢♣♧", "SSHHDDCC")
# Emoji keyboards put a variation selector after a suit, and editors a byte-order mark first.
_INVISIBLE = re.compile("[\ufe0e\ufe0f\ufeff\u200b]")
_SEPARATORS = r"\s,;|\"'‘’“”\[\]"  # noqa: RUF001
_CARD_OR_WORD = re.compile(rf"(10|[A2-9TJQK]) ?([SHDC])|[^{_SEPARATORS}]+")


class BadDeal(ValueError):
    """The text is not a deal."""


@dataclass
class NotACard(BadDeal):
    place: int
    """Counted from 1."""
    word: str


@dataclass
class WrongDeck(BadDeal):
    suits: int
    size: int
    missing: Counter[Card]
    extra: Counter[Card]


def read_deal(text: str, suits: int) -> Deal:
    """Cards in any case, with 10 or T, letters or suit symbols, and any usual separator."""
    cards = _read_cards(text)
    given, needed = Counter(cards), Counter(deck(suits))
    if given == needed:
        return tuple(cards)
    raise WrongDeck(suits, len(cards), needed - given, given - needed)


def _read_cards(text: str) -> list[Card]:
    plain = _INVISIBLE.sub("", unicodedata.normalize("NFKC", text)).upper()
    cards: list[Card] = []
    for match in _CARD_OR_WORD.finditer(plain.translate(_SUIT_LETTERS)):
        rank, suit = match.groups()
        if rank is None:
            raise NotACard(len(cards) + 1, match[0])
        cards.append(CARDS[rank.replace("10", "T") + suit])
    return cards
