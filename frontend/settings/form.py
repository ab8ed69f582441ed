"""The settings as a form."""

from typing import Any, Self

import msgspec
from django import forms
from django.utils.translation import gettext_lazy as _
from django.utils.translation import pgettext_lazy

from games.accounts.preferences import Preferences
from games.play.pages.forms import DealForm

LOOKS = ("theme", "four_colours", "deck", "back", "felt", "speed", "left_handed", "hide_clock")
"""Every page wears these as data attributes, for its styles and its boards."""


def _switch(label: Any, help_text: Any) -> forms.BooleanField:
    return forms.BooleanField(label=label, help_text=help_text, required=False)


def _choice(label: Any, choices: dict[str, Any]) -> forms.ChoiceField:
    return forms.ChoiceField(label=label, choices=choices, widget=forms.RadioSelect, required=False)


class SettingsForm(forms.Form):
    deck = _choice(_("Cards"), {"classic": _("Classic"), "large": _("Large print")})
    four_colours = _switch(_("Four colours"), _("Blue diamonds and green clubs."))
    back = _choice(
        _("Card back"),
        {
            "web": pgettext_lazy("card back", "Web"),
            "lattice": pgettext_lazy("card back", "Lattice"),
            "fans": pgettext_lazy("card back", "Fans"),
            "stars": pgettext_lazy("card back", "Stars"),
        },
    )
    felt = _choice(
        _("Table colour"),
        {
            "theme": _("As the theme"),
            "green": _("Green"),
            "blue": _("Blue"),
            "wine": _("Wine red"),
            "slate": _("Grey"),
        },
    )
    theme = forms.ChoiceField(
        label=_("Theme"),
        choices={"auto": _("Automatic"), "light": _("Light"), "dark": _("Dark"), "felt": _("Felt")},
        widget=forms.RadioSelect,
        error_messages=dict.fromkeys(
            ["required", "invalid_choice"], _("Choose the automatic, light, dark or felt theme.")
        ),
    )
    speed = _choice(
        _("Animation"),
        {
            "slow": pgettext_lazy("animation", "Slow"),
            "normal": pgettext_lazy("animation", "Normal"),
            "fast": pgettext_lazy("animation", "Fast"),
            "off": pgettext_lazy("animation", "Off"),
        },
    )
    sound = _switch(_("Sound"), _("The cards are heard as they move, turn and are dealt."))
    vibration = _switch(_("Vibration"), _("A light tick for each move, on phones that have it."))
    one_tap = _switch(
        _("One-tap moves"), _("A tap sends a card to its best place. Drag for any other.")
    )
    left_handed = _switch(_("Left-handed"), _("The stock and the buttons change sides."))
    hide_clock = _switch(_("Hide the clock"), _("Your time still counts, and shows at the end."))
    show_unseen = _switch(
        _("Count unseen cards"), _("How many of each are face down or in the stock.")
    )
    tips = _switch(_("Show tips"), _("Four tips for beginners, at the table."))
    ask_before_hint = _switch(
        _("Ask before a hint"), _("The first hint takes a game off the boards.")
    )
    watchable = _switch(_("Let others watch"), _("Your games can be watched live and replayed."))
    suits = DealForm.base_fields["suits"]

    def __init__(self, *args: Any, **options: Any) -> None:
        super().__init__(*args, **options)
        self.fields["suits"].label = _("Usual game")
        for name in LOOKS:
            self.fields[name].widget.attrs["data-look"] = attribute_for(name)

    @classmethod
    def showing(cls, preferences: Preferences) -> Self:
        return cls(
            initial=msgspec.structs.asdict(preferences) | {"tips": not preferences.tips_seen}
        )

    def keep_only(self, name: str) -> None:
        self.fields = {name: self.fields[name]}

    def applied_to(self, preferences: Preferences) -> Preferences:
        """A choice that was left out stays as it is."""
        chosen = {name: value for name, value in self.cleaned_data.items() if value != ""}
        if "tips" in chosen:
            chosen["tips_seen"] = not chosen.pop("tips")
        return msgspec.convert(msgspec.structs.asdict(preferences) | chosen, Preferences)


def attribute_for(look: str) -> str:
    return f"data-{look.replace('_', '-')}"
