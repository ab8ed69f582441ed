"""The filters of the list of games, and the choice of a position to practise."""

from typing import Any

from django import forms
from django.db.models import Q

from games.engine.cards import SUIT_COUNTS
from games.live.refusal import Refusal
from games.play.models import Game
from games.play.wording import write_suits_lazy

_MOST_PAGES = 1_000_000
_KINDS = {
    "solo": Q(mode=Game.Mode.SOLO, practice=False),
    "daily": Q(mode=Game.Mode.DAILY),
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
        required=False, choices=[("", "Any result"), ("won", "Won"), ("lost", "Lost")]
    )
    suits = forms.ChoiceField(
        required=False,
        choices=[("", "Any suits"), *((n, write_suits_lazy(n)) for n in SUIT_COUNTS)],
    )
    kind = forms.ChoiceField(
        required=False, choices=[("", "Any kind"), *((kind, kind.title()) for kind in _KINDS)]
    )

    def condition(self) -> Q:
        chosen = self.values()
        columns = {"status": chosen["result"], "suits": chosen["suits"]}
        wanted = Q(**{name: value for name, value in columns.items() if value})
        return wanted & _KINDS.get(chosen["kind"], Q())


class PagesForm(StrictForm):
    page = forms.IntegerField(required=False, min_value=1, max_value=_MOST_PAGES)
    unfinished = forms.IntegerField(required=False, min_value=1, max_value=_MOST_PAGES)


class PositionForm(StrictForm):
    frame = forms.IntegerField(required=False, min_value=0)
    """Of the game's replay or, with `alternative`, of its review's winning line."""
    alternative = forms.BooleanField(required=False)
