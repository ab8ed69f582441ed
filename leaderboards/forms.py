"""The choices that the address of a board or a profile can carry."""

from dataclasses import dataclass
from datetime import date

from django import forms
from django.http import HttpRequest
from django.utils.translation import gettext as _

from games.accounts import names
from games.accounts.identity import current_player
from games.accounts.models import preferences_of
from games.dailies import days
from games.engine.cards import SUIT_COUNTS
from games.live.refusal import Refusal
from games.races.terms import Format
from leaderboards.boards.catalogue import DAILY_ORDERS

_CHOICES = {
    "suits": [str(suits) for suits in SUIT_COUNTS],
    "by": list(DAILY_ORDERS),
    "who": ["everyone", "following"],
    "undo": ["free", "none"],
    "format": Format.values,
}
_PAGE = forms.IntegerField(min_value=1, required=False)
_DATE = forms.DateField(input_formats=["%Y-%m-%d", "%Y-%m"], required=False)


@dataclass(frozen=True)
class Query:
    suits: int
    """The viewer's usual game, unless the address says otherwise."""
    by: str
    followed: bool
    undo: str
    format: str
    page: int
    day: date | None


def read_query(request: HttpRequest) -> Query:
    given = {name: text.strip().lower() for name, text in request.GET.dict().items()}
    for name, choices in _CHOICES.items():
        if given.get(name, "") not in ("", *choices):
            values = {"name": name, "choices": ", ".join(choices)}
            raise Refusal(_("`%(name)s` is one of: %(choices)s.") % values)
    chosen = {name: given.get(name) or choices[0] for name, choices in _CHOICES.items()}
    return Query(
        suits=int(given.get("suits") or preferences_of(current_player(request)).suits),
        by=chosen["by"],
        followed=chosen["who"] == "following",
        undo=chosen["undo"],
        format=chosen["format"],
        page=_page(given.get("page")),
        day=_day(given.get("date")),
    )


def read_name(request: HttpRequest) -> str:
    """What was typed into the search for a player."""
    typed = names.tidy(request.GET.get("q", "")).removeprefix("@")
    return "".join(filter(str.isprintable, typed))[: 2 * names.LONGEST]


def _page(text: str | None) -> int:
    try:
        return int(_PAGE.clean(text) or 1)
    except forms.ValidationError:
        raise Refusal(_("Pages are numbered from 1.")) from None


def _day(text: str | None) -> date | None:
    try:
        day: date | None = _DATE.clean(text)
    except forms.ValidationError:
        raise Refusal(_("Write a date as 2026-12-31, or a month as 2026-12.")) from None
    if day and not days.FIRST_DAY <= day <= days.today():
        raise Refusal(no_daily_then())
    return day


def no_daily_then() -> str:
    return _("Dailies run from %(day)s until today, in UTC.") % {"day": days.FIRST_DAY}
