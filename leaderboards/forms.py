"""The choices that a board's address can carry."""

from dataclasses import dataclass
from datetime import date

from django import forms
from django.http import HttpRequest

from games.dailies import days
from games.engine.cards import SUIT_COUNTS
from games.live.refusal import Refusal
from leaderboards import boards


def _errors(message: str) -> dict[str, str]:
    return dict.fromkeys(["invalid", "invalid_choice", "min_value"], message)


def _choice(what: str, *choices: object) -> forms.ChoiceField:
    message = f"`{what}` is one of: {', '.join(map(str, choices))}."
    return forms.ChoiceField(
        choices=[(each, each) for each in choices], required=False, error_messages=_errors(message)
    )


class _DayField(forms.DateField):
    def validate(self, value: date | None) -> None:
        if value and not days.FIRST_DAY <= value <= days.today():
            raise forms.ValidationError(f"Dailies run from {days.FIRST_DAY} until today.")


class _Query(forms.Form):
    suits = _choice("suits", *SUIT_COUNTS)
    by = _choice("by", *boards.DAILY_ORDERS)
    who = _choice("who", "everyone", "following")
    page = forms.IntegerField(
        min_value=1, required=False, error_messages=_errors("Pages are numbered from 1.")
    )
    date = _DayField(
        input_formats=["%Y-%m-%d", "%Y-%m"],
        required=False,
        error_messages=_errors("Write a date as 2026-12-31, or a month as 2026-12."),
    )


@dataclass(frozen=True)
class Query:
    suits: int
    by: str
    followed: bool
    page: int
    day: date | None


def read_query(request: HttpRequest) -> Query:
    form = _Query({name: text.strip().lower() for name, text in request.GET.dict().items()})
    if not form.is_valid():
        raise Refusal(" ".join(str(errors[0]) for errors in form.errors.values()))
    given = form.cleaned_data
    return Query(
        suits=int(given["suits"] or 1),
        by=given["by"] or "time",
        followed=given["who"] == "following",
        page=given["page"] or 1,
        day=given["date"],
    )
