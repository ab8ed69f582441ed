"""The terms of a race, as its host chooses them."""

from typing import Any

from django import forms

from games.play.forms import DealForm
from games.races.models import MOST_MINUTES, USUAL_MINUTES, Race, Racer

_MINUTES_RULE = f"The time limit is a whole number of minutes, from 1 to {MOST_MINUTES}."


def _choice(label: str, choices: dict[str, str], help_text: str = "") -> forms.ChoiceField:
    """An optional field whose first choice is the default."""
    return forms.ChoiceField(
        label=label,
        choices=list(choices.items()),
        initial=next(iter(choices)),
        required=False,
        widget=forms.RadioSelect,
        help_text=help_text,
        error_messages={"invalid_choice": f"{label} must be one of: {', '.join(choices)}."},
    )


class RaceForm(DealForm):
    undo = _choice(
        "Undo",
        {"free": "Free", "fair": "Fair", "none": "None"},
        "Fair undo goes back only to the last newly shown card.",
    )
    boards = _choice(
        "Tables",
        {"open": "Open", "sealed": "Sealed"},
        "Spectators see open tables. Racers see only each other’s progress.",
    )
    hints = _choice("Hints", {"on": "On", "off": "Off"})
    minutes = forms.IntegerField(
        label="Time limit in minutes",
        required=False,
        min_value=1,
        max_value=MOST_MINUTES,
        help_text="Leave it empty for {}, {} or {}, by suit count.".format(*USUAL_MINUTES.values()),
        error_messages=dict.fromkeys(["invalid", "min_value", "max_value"], _MINUTES_RULE),
    )
    listed = forms.BooleanField(required=False)

    @classmethod
    def showing(cls, race: Race) -> "RaceForm":
        is_usual = race.minutes == USUAL_MINUTES[race.suits]
        return cls(
            initial={
                "suits": race.suits,
                "deal": race.number,
                "undo": race.undo_rule,
                "boards": "sealed" if race.sealed else "open",
                "hints": "on" if race.hints_allowed else "off",
                "minutes": None if is_usual else race.minutes,
                "listed": race.listed,
            }
        )

    def terms(self) -> dict[str, Any]:
        """As fields of Race."""
        chosen = self.cleaned_data
        return {
            "suits": chosen["suits"],
            "number": chosen["deal"],
            "undo_rule": chosen["undo"] or "free",
            "sealed": chosen["boards"] == "sealed",
            "hints_allowed": chosen["hints"] != "off",
            "minutes": chosen["minutes"] or USUAL_MINUTES[chosen["suits"]],
            "listed": chosen["listed"],
        }


class BotForm(DealForm):
    pace = _choice("Pace", dict(Racer.Pace.choices))
