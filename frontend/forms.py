"""The settings page's form."""

from typing import Self

import msgspec
from django import forms

from games.accounts.preferences import Preferences
from games.play.forms import DealForm


def _switch(label: str, help_text: str) -> forms.BooleanField:
    return forms.BooleanField(label=label, help_text=help_text, required=False)


class SettingsForm(forms.Form):
    suits = DealForm.base_fields["suits"]
    theme = forms.ChoiceField(
        choices={"auto": "Automatic", "light": "Light", "dark": "Dark", "felt": "Felt"},
        widget=forms.RadioSelect,
        error_messages=dict.fromkeys(
            ["required", "invalid_choice"], "Choose the automatic, light, dark or felt theme."
        ),
    )
    four_colours = _switch("Four colours", "Blue diamonds and green clubs.")
    one_tap = _switch("One-tap moves", "A tap sends a card to its best place. Drag for any other.")
    sound = _switch("Sound", "Quiet sounds for moves, deals and completed runs.")
    show_unseen = _switch("Count unseen cards", "How many of each are face down or in the stock.")
    watchable = _switch("Let others watch", "Your solo games can be watched live and replayed.")
    tips = _switch("Show tips", "Four tips for beginners, in your next game.")

    @classmethod
    def showing(cls, preferences: Preferences) -> Self:
        return cls(
            initial=msgspec.structs.asdict(preferences) | {"tips": not preferences.tips_seen}
        )

    def preferences(self) -> Preferences:
        chosen = self.cleaned_data | {"tips_seen": not self.cleaned_data["tips"]}
        return msgspec.convert(chosen, Preferences)
