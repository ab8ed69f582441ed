"""The terms of a race, as people choose them."""

from collections.abc import Iterable
from typing import Any

from django import forms
from django.utils.translation import gettext_lazy as _
from django.utils.translation import pgettext_lazy

from games.play.pages.forms import DealForm
from games.races.models import Racer
from games.races.terms import MOST_MINUTES, Format, Tables, Terms


class Choice(forms.ChoiceField):
    """Optional, and the first choice is its usual default. It takes any case and separator."""

    def __init__(self, label: Any, choices: Iterable[tuple[str, Any]], help_text: Any = "") -> None:
        named = dict(choices)
        self.values = list(named)
        super().__init__(
            label=label,
            choices=list(named.items()),
            initial=self.values[0],
            required=False,
            widget=forms.RadioSelect,
            help_text=help_text,
        )

    def clean(self, value: Any) -> str:
        chosen = "-".join(str(value or "").lower().replace("_", " ").split()) or self.initial
        if chosen not in self.values:
            blanks = {"field": self.label, "choices": ", ".join(self.values)}
            raise forms.ValidationError(_("%(field)s must be one of: %(choices)s.") % blanks)
        return chosen


class FormatForm(forms.Form):
    format = Choice(_("Format"), Format.choices)


class PoolForm(FormatForm, DealForm):
    """Suits and a format, with every other rule as usual."""

    def terms(self) -> Terms:
        chosen = self.cleaned_data
        return Terms(chosen["suits"], chosen["format"], number=chosen["deal"])


class RaceNowForm(PoolForm):
    format = Choice(
        _("Format"), [(each, each.label) for each in (Format.SPRINT, Format.FIRST_RUN, Format.FULL)]
    )


class TermsForm(PoolForm):
    """Every rule. `races/lobby/_rules.html` draws all but the suits and the format."""

    undo = Choice(
        pgettext_lazy("a rule", "Undo"),
        [
            ("free", pgettext_lazy("undo", "Free")),
            ("fair", pgettext_lazy("undo", "Fair")),
            ("none", pgettext_lazy("undo", "None")),
        ],
        _("Fair undo goes back only to the last newly shown card."),
    )
    boards = Choice(
        _("Tables"),
        Tables.choices,
        _("Who sees the tables during the race. Whoever is still playing sees only progress."),
    )
    hints = Choice(
        _("Hints"), [("off", pgettext_lazy("hints", "Off")), ("on", pgettext_lazy("hints", "On"))]
    )
    minutes = forms.IntegerField(
        label=_("Time limit in minutes"),
        required=False,
        min_value=1,
        max_value=MOST_MINUTES,
        help_text=_("Leave it empty for the usual time of the format."),
        error_messages=dict.fromkeys(
            ["invalid", "min_value", "max_value"],
            _("The time limit is a whole number of minutes, from 1 to 180."),
        ),
    )

    @staticmethod
    def initial_for(terms: Terms) -> dict[str, Any]:
        return {
            "suits": terms.suits,
            "format": terms.format,
            "deal": terms.number,
            "undo": terms.undo_rule,
            "boards": terms.tables,
            "hints": "on" if terms.hints_allowed else "off",
            "minutes": None if terms.minutes == terms.usual_minutes else terms.minutes,
        }

    def terms(self) -> Terms:
        chosen = self.cleaned_data
        return Terms(
            suits=chosen["suits"],
            format=chosen["format"],
            minutes=chosen["minutes"] or 0,
            undo_rule=chosen["undo"],
            hints_allowed=chosen["hints"] == "on",
            tables=chosen["boards"],
            number=chosen["deal"],
        )


class LobbyForm(TermsForm):
    listed = forms.BooleanField(required=False)


class BotForm(TermsForm):
    pace = Choice(_("Level"), Racer.Pace.choices)
    pace.initial = Racer.Pace.EASY.value
