"""A deal is 104 cards in dealing order. This module makes deals and says where each card lies."""

from secrets import SystemRandom

from games.engine.cards import CARDS, DECK_SIZE, Card, deck, lay_out

type Deal = tuple[Card, ...]

COLUMNS = 10
FACE_DOWN = (5, 5, 5, 5, 4, 4, 4, 4, 4, 4)
FACE_DOWN_TOTAL = sum(FACE_DOWN)
STOCK_ROWS = 5
LAST_NUMBER = 2**31 - 1

_PYSOL_SUITS = {1: "SSSS", 2: "SSHH", 4: "CSHD"}
# PySol puts the four tall columns at 0, 3, 6 and 9. Ours come first.
_PYSOL_COLUMNS = (0, 3, 6, 9, 1, 2, 4, 5, 7, 8)


def shuffled(suits: int) -> Deal:
    """A deal from the system's secure generator."""
    cards = deck(suits)
    SystemRandom().shuffle(cards)
    return tuple(cards)


def numbered(number: int, suits: int) -> Deal:
    """PySolFC's Spider deal `ms<number>`, with its columns in our order."""
    cards = lay_out(_PYSOL_SUITS[suits] * 2)
    seed = number
    for i in range(DECK_SIZE - 1, 0, -1):
        seed = (214013 * seed + 2531011) % 2**31
        j = (seed >> 16) % (i + 1)
        cards[i], cards[j] = cards[j], cards[i]
    cards.reverse()
    for start in (*range(0, 40, COLUMNS), *range(FACE_DOWN_TOTAL, DECK_SIZE, COLUMNS)):
        cards[start : start + COLUMNS] = [cards[start + column] for column in _PYSOL_COLUMNS]
    return tuple(cards)


def to_text(deal: Deal) -> str:
    return " ".join(deal)


def from_text(text: str) -> Deal:
    """The reverse of `to_text`. What people type goes through `pasted.read_deal` instead."""
    return tuple(map(CARDS.__getitem__, text.split()))


def face_down_card(deal: Deal, column: int, depth: int) -> Card:
    """The card dealt face down in a column, where depth 0 is the deepest."""
    return deal[COLUMNS * depth + column]


def face_up_row(deal: Deal) -> tuple[Card, ...]:
    return deal[FACE_DOWN_TOTAL : FACE_DOWN_TOTAL + COLUMNS]


def stock_cards(deal: Deal, rows_left: int) -> tuple[Card, ...]:
    """The cards still in the stock. The first ten come next, from left to right."""
    return deal[DECK_SIZE - COLUMNS * rows_left :]
