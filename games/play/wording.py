"""The engine's and the solver's codes, in the words of the visitor's language."""

from collections import Counter

from django.utils.functional import lazy
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy, ngettext, pgettext

from games.engine.cards import CARDS, DECK_SIZE, Card
from games.engine.pasted import BadDeal, NotACard, WrongDeck
from games.engine.table import IllegalMove

_MOST_CARDS_NAMED = 12
_RULES = {
    "no_column": gettext_lazy("A move goes from one of the ten columns to another."),
    "too_few": gettext_lazy("That column does not have so many face-up cards."),
    "not_a_run": gettext_lazy("Cards move together only as a descending run of one suit."),
    "wrong_rank": gettext_lazy("A card goes on a card one rank higher, or into an empty column."),
    "no_stock": gettext_lazy("The stock is empty."),
    "empty_column": gettext_lazy("Fill every empty column before you deal."),
    "finished": gettext_lazy("This game is over."),
    "nothing_to_redo": gettext_lazy("There is nothing to redo."),
    "nothing_to_undo": gettext_lazy("There is nothing to undo."),
    "no_undo": gettext_lazy("This game is played without undo."),
    "card_shown": gettext_lazy("In this game, undo stops at the last newly shown card."),
}
_HINTS = {
    "completes": gettext_lazy("Completes a run."),
    "turns": gettext_lazy("Turns a card."),
    "empties": gettext_lazy("Empties a column."),
    "joins": gettext_lazy("Joins cards of one suit."),
    "fills": gettext_lazy("Fills an empty column, so that you can deal."),
    "orders": gettext_lazy("Puts a card in order."),
    "to_complete": gettext_lazy("Works towards completing a run."),
    "to_turn": gettext_lazy("Works towards turning a card."),
    "to_empty": gettext_lazy("Works towards emptying a column."),
    "to_join": gettext_lazy("Works towards joining cards of one suit."),
    "makes_room": gettext_lazy("Makes room to move."),
    "deals": gettext_lazy("Deal: there is no better move on the table."),
    "won": gettext_lazy("The game is won."),
    "stuck": gettext_lazy("No moves from here can turn a card or complete a run."),
    "none_found": gettext_lazy(
        "No way was found to turn a card or complete a run, though there may be one."
    ),
}


def write_suits(suits: int) -> str:
    return ngettext("%(count)s suit", "%(count)s suits", suits) % {"count": suits}


write_suits_lazy = lazy(write_suits, str)
"""For the choices of a form, which are made before any visitor comes."""


def why_hinted(reason: str) -> str:
    return str(_HINTS[reason])


def why_illegal(illegal: IllegalMove) -> str:
    return str(_RULES[illegal.rule])


def why_bad_deal(bad: BadDeal) -> str:
    if isinstance(bad, NotACard):
        return _(
            "Card %(place)s, “%(word)s”, is not a card. Write a rank (A, 2 to 10, J, Q, K) and "
            "then a suit (S, H, D, C), such as 10S or Q♥."
        ) % {"place": bad.place, "word": bad.word[:12]}
    assert isinstance(bad, WrongDeck)
    deck = ngettext(
        "That is not a %(suits)s-suit deck.", "That is not a %(suits)s-suit deck.", bad.suits
    )
    faults = [deck % {"suits": bad.suits}]
    if bad.size != DECK_SIZE:
        size = ngettext(
            "It has %(count)s card and needs 104.",
            "It has %(count)s cards and needs 104.",
            bad.size,
        )
        faults.append(size % {"count": bad.size})
    if bad.missing:
        faults.append(_("Missing: %(cards)s.") % {"cards": _name_cards(bad.missing)})
    if bad.extra:
        faults.append(_("Extra: %(cards)s.") % {"cards": _name_cards(bad.extra)})
    return " ".join(faults)


def _name_cards(counts: Counter[Card]) -> str:
    names = [
        card.replace("T", "10") + (f" ×{counts[card]}" if counts[card] > 1 else "")
        for card in CARDS
        if counts[card]
    ]
    named, unnamed = ", ".join(names[:_MOST_CARDS_NAMED]), len(names) - _MOST_CARDS_NAMED
    if unnamed <= 0:
        return named
    return _("%(cards)s and %(count)s more") % {"cards": named, "count": unnamed}


def write_place(place: int) -> str:
    """Django's `ordinal` gives French as HTML, and makes its 21st a 1st."""
    if place == 1:
        return _("1st")
    forms = {
        1: pgettext("a place after the first", "%(place)sst"),
        2: pgettext("a place after the first", "%(place)snd"),
        3: pgettext("a place after the first", "%(place)srd"),
    }
    usual = pgettext("a place after the first", "%(place)sth")
    is_teen = place // 10 % 10 == 1
    return (usual if is_teen else forms.get(place % 10, usual)) % {"place": place}
