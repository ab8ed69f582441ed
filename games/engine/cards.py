"""Cards, written as a rank and a suit: "TS" is the ten of spades."""

type Card = str

RANKS = "A23456789TJQK"
SUITS = "SHDC"
SUIT_COUNTS = (1, 2, 4)
DECK_SIZE = 104

# Every card is one shared string, so that a table in memory holds only references.
CARDS: dict[str, Card] = {card: card for card in (r + s for s in SUITS for r in RANKS)}

RANK: dict[Card, int] = {card: RANKS.index(card[0]) for card in CARDS}
"""Ace is 0 and King is 12."""

NEXT_UP: dict[Card, Card] = {
    card: CARDS[RANKS[rank + 1] + card[1]] for card, rank in RANK.items() if card[0] != "K"
}
"""The card that each card lies on in a run."""


def lay_out(suits: str) -> list[Card]:
    """Ace to King for each of the given suit letters."""
    return [CARDS[rank + suit] for suit in suits for rank in RANKS]


def deck(suits: int) -> list[Card]:
    """The 104 cards of a game with this many suits."""
    return lay_out(SUITS[:suits] * (8 // suits))
