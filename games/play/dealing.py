"""Makes deals. They come unsaved, so that the solver's work stays out of any transaction."""

from django.conf import settings

from games.engine import deals
from games.engine.cards import SUIT_COUNTS
from games.live.turns import give_back_connection
from games.play import solving
from games.play.models import Deal, SpareDeal
lazy from games import solver


def fresh_deal(suits: int) -> Deal:
    """Secret, and proved winnable. Raises `Compiling` or `Busy` only when the stock is empty."""
    while spare := SpareDeal.objects.filter(suits=suits).order_by("?").first():
        if SpareDeal.objects.filter(pk=spare.pk).delete()[0]:  # or someone else was quicker
            return Deal(kind=Deal.Kind.FRESH, suits=suits, text=spare.text, par=spare.par)
    return solving.DEALS.wait_for(_proved_deal, suits)


def add_to_stock() -> bool:
    """Add one deal, with its par, of the suit count that has fewest. False if the stock is full."""
    stocked = list(SpareDeal.objects.values_list("suits", flat=True))
    suits = min(SUIT_COUNTS, key=stocked.count)
    if stocked.count(suits) >= settings.DEAL_STOCK:
        return False
    give_back_connection()
    deal = _proved_deal(suits)
    SpareDeal.objects.create(suits=suits, text=deal.text, par=solving.find_par(deal.cards))
    return True


def numbered_deal(suits: int, number: int) -> Deal:
    text = deals.to_text(deals.numbered(number, suits))
    return Deal(kind=Deal.Kind.NUMBERED, suits=suits, text=text, number=number)


def custom_deal(suits: int, cards: deals.Deal) -> Deal:
    return Deal(kind=Deal.Kind.CUSTOM, suits=suits, text=deals.to_text(cards))


def _proved_deal(suits: int) -> Deal:
    cards, _ = solver.winnable_deal(suits)
    return Deal(kind=Deal.Kind.FRESH, suits=suits, text=deals.to_text(cards))
