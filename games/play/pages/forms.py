"""The choice of a deal."""

import re
from typing import Any

from django import forms
from django.utils.text import format_lazy
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from games.engine.cards import SUIT_COUNTS
from games.engine.deals import LAST_NUMBER
from games.engine.pasted import BadDeal, read_deal
from games.play import dealing
from games.play.models import Deal
from games.play.wording import why_bad_deal, write_suits_lazy

_NUMBER_RULE = format_lazy(
    gettext_lazy("A deal number is a whole number from 1 to {last}."), last=f"{LAST_NUMBER:,}"
)


class DealNumberField(forms.IntegerField):
    """Takes a number as people write it: 32000, #32,000 or 32 000."""

    widget = forms.TextInput(attrs={"inputmode": "numeric"})

    def to_python(self, value: Any) -> int | None:
        text = str(value or "").strip().removeprefix("#").strip()
        if re.fullmatch(r"\d{1,3}([\s,.'_]\d{3})+", text):
            text = re.sub(r"\D", "", text)
        return super().to_python(text)


class DealForm(forms.Form):
    """A fresh or a numbered deal."""

    suits = forms.TypedChoiceField(
        label=gettext_lazy("Suits"),
        choices=[(count, write_suits_lazy(count)) for count in SUIT_COUNTS],
        coerce=int,
        widget=forms.RadioSelect,
        error_messages=dict.fromkeys(
            ["required", "invalid_choice"], gettext_lazy("Choose 1, 2 or 4 suits.")
        ),
    )
    deal = DealNumberField(
        label=gettext_lazy("Deal number"),
        required=False,
        min_value=1,
        max_value=LAST_NUMBER,
        error_messages=dict.fromkeys(["invalid", "min_value", "max_value"], _NUMBER_RULE),
    )

    def chosen_deal(self) -> Deal:
        suits, number = self.cleaned_data["suits"], self.cleaned_data["deal"]
        return dealing.numbered_deal(suits, number) if number else dealing.fresh_deal(suits)


class NewGameForm(DealForm):
    """For a solo game, pasted cards will do as well."""

    undo = forms.ChoiceField(
        choices={"free": gettext_lazy("With undo"), "none": gettext_lazy("Without undo")},
        required=False,
        widget=forms.RadioSelect,
        error_messages={"invalid_choice": gettext_lazy("Undo is `free` or `none`.")},
    )
    cards = forms.CharField(required=False, max_length=4000, widget=forms.Textarea({"rows": 5}))

    def clean_cards(self) -> tuple[str, ...]:
        text, suits = self.cleaned_data["cards"], self.cleaned_data.get("suits")
        if not (text and suits):
            return ()
        if self.cleaned_data.get("deal"):
            raise forms.ValidationError(_("Give a deal number or cards, not both."))
        try:
            return read_deal(text, suits)
        except BadDeal as error:
            raise forms.ValidationError(why_bad_deal(error)) from None

    def chosen_deal(self) -> Deal:
        if cards := self.cleaned_data["cards"]:
            return dealing.custom_deal(self.cleaned_data["suits"], cards)
        return super().chosen_deal()
