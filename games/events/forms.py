"""What people type to plan an event, run one, or look at a club."""

import unicodedata
from dataclasses import dataclass
from datetime import date, datetime, timedelta
from typing import Any, Self
from zoneinfo import ZoneInfo, ZoneInfoNotFoundError

from django import forms
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from games.accounts.models import Player
from games.accounts.pages.fields import NameField
from games.dailies import days
from games.engine.cards import SUIT_COUNTS
from games.events.models import LONGEST_NAME, MOST_ROUNDS, Club, Event
from games.live.refusal import Refusal
from games.races.forms import Choice, TermsForm
from games.races.terms import Format

USUAL_ROUNDS = 5
USUAL_BREAK_SECONDS = 30
_BREAKS = (5, 3600)
_FURTHEST_START = timedelta(days=366)
_SLOW_FORM = timedelta(minutes=5)


class TitleField(forms.CharField):
    """The name of an event or a club: any text that can be seen, on one line."""

    def __init__(self, label: Any) -> None:
        super().__init__(
            label=label,
            max_length=LONGEST_NAME,
            widget=forms.TextInput({"dir": "auto", "autocomplete": "off"}),
            error_messages={
                "required": _("Give it a name."),
                "max_length": _("A name can have %(limit_value)s characters at most."),
            },
        )

    def to_python(self, value: Any) -> str:
        words = unicodedata.normalize("NFC", str(value or "")).split()
        # Emoji and some scripts need the two joiners. Other marks could reverse the page's text.
        seen = "".join(c for c in " ".join(words) if c.isprintable() or c in "\u200c\u200d")
        return " ".join(seen.strip(" \u200c\u200d").split())


def _count(label: Any, least: int, most: int, rule: Any) -> forms.IntegerField:
    errors = dict.fromkeys(["invalid", "min_value", "max_value"], rule)
    return forms.IntegerField(
        label=label, required=False, min_value=least, max_value=most, error_messages=errors
    )


class EventForm(TermsForm):
    deal = None  # type: ignore[assignment]
    name = TitleField(_("The event’s name"))
    host_name = NameField(
        label=_("Your name"),
        required=False,
        widget=forms.TextInput({"dir": "auto", "autocomplete": "nickname"}),
    )
    rounds = _count(_("Rounds"), 1, MOST_ROUNDS, _("An event has from 1 to 20 rounds."))
    break_seconds = _count(_("Break in seconds"), *_BREAKS, _("A break is from 5 to 3600 seconds."))
    zone = forms.CharField(required=False, max_length=64, widget=forms.HiddenInput)
    starts_at = forms.DateTimeField(
        label=_("Start"),
        required=False,
        help_text=_("Leave it empty to start when you say."),
        widget=forms.DateTimeInput({"type": "datetime-local"}, "%Y-%m-%dT%H:%M"),
    )
    weekly = forms.BooleanField(
        label=_("Repeat every week"),
        required=False,
        help_text=_("On the same day, at the same time."),
    )
    plays = Choice(_("Do you race too?"), [("on", _("I race too")), ("off", _("I only host"))])

    def __init__(
        self, *args: Any, club: Club | None, event: Event | None = None, **options: Any
    ) -> None:
        super().__init__(*args, **options)
        self.club, self.event = club, event

    @classmethod
    def blank(cls, suits: int, club: Club | None) -> Self:
        plan = {"rounds": USUAL_ROUNDS, "break_seconds": USUAL_BREAK_SECONDS}
        return cls(initial=plan | {"suits": suits, "format": Format.SPRINT}, club=club)

    @classmethod
    def showing(cls, event: Event) -> Self:
        plan = {
            name: getattr(event, name) for name in ("name", "rounds", "break_seconds", "weekly")
        }
        if event.starts_at:
            typed = timezone.make_naive(event.starts_at, ZoneInfo(event.zone))
            plan |= {"starts_at": typed, "zone": event.zone}
        return cls(initial=plan | cls.initial_for(event.terms), club=event.club, event=event)

    def full_clean(self) -> None:
        """The start is typed in the host's time zone."""
        with timezone.override(_zone(self.data.get("zone", "")) or "UTC"):
            super().full_clean()

    def clean_zone(self) -> str:
        name: str = self.cleaned_data["zone"] or "UTC"
        if not _zone(name) and self.data.get("starts_at"):
            raise forms.ValidationError(_("This server does not know your time zone."))
        return name if _zone(name) else "UTC"

    def clean_starts_at(self) -> datetime | None:
        start: datetime | None = self.cleaned_data["starts_at"]
        if self.event and (self.event.rounds_started or start == self.event.starts_at):
            return self.event.starts_at
        if start and start < timezone.now() - _SLOW_FORM:
            raise forms.ValidationError(_("That time has passed."))
        if start and start > timezone.now() + _FURTHEST_START:
            raise forms.ValidationError(_("An event can start a year from now at the latest."))
        return start

    def clean_weekly(self) -> bool:
        weekly: bool = self.cleaned_data["weekly"] and self.data["weekly"] != "off"
        if weekly and not self.club:
            raise forms.ValidationError(_("Only a club’s event can repeat."))
        if weekly and not self.cleaned_data.get("starts_at", True):
            raise forms.ValidationError(_("A weekly event needs a start time."))
        return weekly

    def plan(self) -> dict[str, Any]:
        """As fields of Event. Every round gets a fresh deal."""
        chosen = self.cleaned_data
        chosen["deal"] = None
        plan = {name: chosen[name] for name in ("name", "starts_at", "zone", "weekly")}
        plan["rounds"] = chosen["rounds"] or USUAL_ROUNDS
        plan["break_seconds"] = chosen["break_seconds"] or USUAL_BREAK_SECONDS
        return plan | {"terms": self.terms()}


def _zone(name: str) -> ZoneInfo | None:
    try:
        return ZoneInfo(name)
    except ZoneInfoNotFoundError, ValueError, OSError:
        return None


class ControlForm(forms.Form):
    """What the host was looking at when they pressed a button."""

    round = rounds = entrant = forms.IntegerField(required=False, min_value=0, max_value=2**63 - 1)

    def number(self, name: str) -> int | None:
        if name in self.errors:
            raise Refusal(str(self.errors[name][0]))
        number: int | None = self.cleaned_data[name]
        return number


class ClubForm(forms.Form):
    name = TitleField(_("The club’s name"))


@dataclass(frozen=True)
class Chosen:
    """The day, suit count and season that a club's page shows."""

    day: date
    suits: int
    season: int
    suit_counts = SUIT_COUNTS

    @property
    def day_before(self) -> date | None:
        return self.day - days.DAY if self.day > days.FIRST_DAY else None

    @property
    def day_after(self) -> date | None:
        return self.day + days.DAY if self.day < days.today() else None


class ClubQuery(forms.Form):
    day = forms.DateField(required=False)
    suits = forms.TypedChoiceField(
        choices=[(n, n) for n in SUIT_COUNTS], coerce=int, required=False
    )
    season = forms.IntegerField(required=False, min_value=1)

    def chosen(self, club: Club, viewer: Player) -> Chosen:
        if not self.is_valid():
            raise Refusal(str(_("That is not a day, a suit count or a season of this club.")))
        asked = self.cleaned_data
        return Chosen(
            day=max(days.FIRST_DAY, min(asked["day"] or days.today(), days.today())),
            suits=asked["suits"] or viewer.preferences.suits,
            season=min(asked["season"] or club.season, club.season),
        )
