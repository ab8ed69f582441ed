"""Makes deals. They come unsaved, so that the solver's work stays out of any transaction."""

from games.engine import deals
from games.play import solving
from games.play.models import Deal


def fresh_deal(suits: int) -> Deal:
    """Secret, and proved winnable. Raises `Busy`."""
    cards = solving.DEALS.wait_for(_winnable_cards, suits)
    return Deal(kind=Deal.Kind.FRESH, suits=suits, text=deals.to_text(cards))


def numbered_deal(suits: int, number: int) -> Deal:
    text = deals.to_text(deals.numbered(number, suits))
    return Deal(kind=Deal.Kind.NUMBERED, suits=suits, text=text, number=number)


def custom_deal(suits: int, cards: deals.Deal) -> Deal:
    return Deal(kind=Deal.Kind.CUSTOM, suits=suits, text=deals.to_text(cards))


def _winnable_cards(suits: int) -> deals.Deal:
    from games import solver

    return solver.winnable_deal(suits)[0]
