"""Reads a custom deal the way people type it."""

import re
import unicodedata
from collections import Counter

from games.engine.cards import CARDS, DECK_SIZE, Card, deck
from games.engine.deals import Deal

_SUIT_LETTERS = str.maketrans("♠♤♥♡♦♢♣♧", "SSHHDDCC")
# Emoji keyboards put a variation selector after a suit, and editors a byte-order mark first.
_INVISIBLE = re.compile("[\ufe0e\ufe0f\ufeff\u200b]")
_SEPARATORS = r"\s,;|\"'‘’“”\[\]"  # noqa: RUF001
_CARD_OR_WORD = re.compile(rf"(10|[A2-9TJQK]) ?([SHDC])|[^{_SEPARATORS}]+")
_MOST_CARDS_NAMED = 12


class BadDeal(ValueError):
    """The text is not a deal. The message tells the player why."""


def read_deal(text: str, suits: int) -> Deal:
    """Cards in any case, with 10 or T, letters or suit symbols, and any usual separator."""
    cards = _read_cards(text)
    given, needed = Counter(cards), Counter(deck(suits))
    if given == needed:
        return tuple(cards)
    faults = [f"That is not a {suits}-suit deck."]
    if len(cards) != DECK_SIZE:
        faults.append(f"It has {len(cards)} cards and needs {DECK_SIZE}.")
    for label, surplus in (("Missing", needed - given), ("Extra", given - needed)):
        if surplus:
            faults.append(f"{label}: {_name_cards(surplus)}.")
    raise BadDeal(" ".join(faults))


def _read_cards(text: str) -> list[Card]:
    plain = _INVISIBLE.sub("", unicodedata.normalize("NFKC", text)).upper()
    cards: list[Card] = []
    for match in _CARD_OR_WORD.finditer(plain.translate(_SUIT_LETTERS)):
        rank, suit = match.groups()
        if rank is None:
            raise BadDeal(
                f"Card {len(cards) + 1}, “{match[0][:12]}”, is not a card. Write a rank "
                "(A, 2 to 10, J, Q, K) and then a suit (S, H, D, C), such as 10S or Q♥."
            )
        cards.append(CARDS[rank.replace("10", "T") + suit])
    return cards


def _name_cards(counts: Counter[Card]) -> str:
    names = [
        card.replace("T", "10") + (f" ×{counts[card]}" if counts[card] > 1 else "")
        for card in CARDS
        if counts[card]
    ]
    unnamed = len(names) - _MOST_CARDS_NAMED
    return ", ".join(names[:_MOST_CARDS_NAMED]) + (f" and {unnamed} more" if unnamed > 0 else "")
