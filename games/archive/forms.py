"""The filters of the list of games, and the choice of a position to practise."""

from typing import Any

from django import forms
from django.db.models import Q
from django.utils.translation import gettext_lazy, pgettext_lazy

from games.engine.cards import SUIT_COUNTS
from games.live.refusal import Refusal
from games.play.models import Game
from games.play.outcome import WON
from games.play.wording import write_suits_lazy

_MOST_PAGES = 1_000_000
_RESULTS = {"won": WON, "lost": ~WON}
_KINDS = {
    "solo": Q(mode=Game.Mode.SOLO, practice=False),
    "daily": Q(mode=Game.Mode.DAILY, practice=False),
    "race": Q(mode=Game.Mode.RACE),
    "practice": Q(practice=True),
}


class StrictForm(forms.Form):
    """For values that a page fills in itself, so that there is no form to show a mistake in."""

    def values(self) -> dict[str, Any]:
        if not self.is_valid():
            name, errors = next(iter(self.errors.items()))
            raise Refusal(f"{self[name].label}: {errors[0]}")
        return self.cleaned_data


class FilterForm(StrictForm):
    result = forms.ChoiceField(
        label=gettext_lazy("Result"),
        required=False,
        choices=[
            ("", gettext_lazy("Any result")),
            ("won", pgettext_lazy("result", "Won")),
            ("lost", gettext_lazy("Not won")),
        ],
    )
    suits = forms.ChoiceField(
        label=gettext_lazy("Suits"),
        required=False,
        choices=[("", gettext_lazy("Any suits")), *((n, write_suits_lazy(n)) for n in SUIT_COUNTS)],
    )
    kind = forms.ChoiceField(
        label=gettext_lazy("Kind"),
        required=False,
        choices=[
            ("", gettext_lazy("Any kind")),
            ("solo", pgettext_lazy("kind of game", "Solo")),
            ("daily", pgettext_lazy("kind of game", "Daily")),
            ("race", pgettext_lazy("kind of game", "Race")),
            ("practice", pgettext_lazy("kind of game", "Practice")),
        ],
    )

    def condition(self) -> Q:
        chosen = self.values()
        suits = Q(suits=chosen["suits"]) if chosen["suits"] else Q()
        return suits & _RESULTS.get(chosen["result"], Q()) & _KINDS.get(chosen["kind"], Q())


class PagesForm(StrictForm):
    page = forms.IntegerField(required=False, min_value=1, max_value=_MOST_PAGES)
    unfinished = forms.IntegerField(required=False, min_value=1, max_value=_MOST_PAGES)


class PositionForm(StrictForm):
    frame = forms.IntegerField(required=False, min_value=0)
    """Of the game's replay or, with `alternative`, of its review's winning line."""
    alternative = forms.BooleanField(required=False)
