"""The rules of a race, as one value, and the columns that store it."""

from dataclasses import asdict, dataclass, fields

from django.db import models
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy, ngettext, pgettext_lazy

from games.engine.table import RUNS_TO_WIN
from games.play import dealing
from games.play.models import Deal, Game
from games.play.wording import write_suits
from games.ratings.services import Pool

MOST_MINUTES = 180


class Format(models.TextChoices):
    FULL = "full", gettext_lazy("Full game")
    SPRINT = "sprint", gettext_lazy("Sprint")
    FIRST_RUN = "first-run", gettext_lazy("First run")


class Tables(models.TextChoices):
    """Who sees the racers' tables until the race is over."""

    FINISHERS = "finishers", pgettext_lazy("who sees the tables", "Finishers")
    OPEN = "open", pgettext_lazy("who sees the tables", "Everyone")
    SEALED = "sealed", pgettext_lazy("who sees the tables", "Nobody")


USUAL_MINUTES: dict[str, dict[int, int]] = {
    Format.FULL: {1: 15, 2: 25, 4: 45},
    Format.SPRINT: {1: 3, 2: 3, 4: 3},
    Format.FIRST_RUN: {1: 6, 2: 12, 4: 24},
}
"""By format, then by suit count."""

_AUDIENCES: dict[str, str] = {
    Tables.FINISHERS: Deal.Audience.FINISHERS,
    Tables.OPEN: Deal.Audience.EVERYONE,
    Tables.SEALED: Deal.Audience.NOBODY,
}
_LONGEST_STILL_MS = 300_000
_LONGEST_WAIT_MS = 30_000


@dataclass(frozen=True)
class Terms:
    suits: int
    format: str = Format.FULL
    minutes: int = 0
    """Leave it out for the usual time limit."""
    undo_rule: str = Game.UndoRule.FREE
    hints_allowed: bool = False
    tables: str = Tables.FINISHERS
    number: int | None = None
    """Of the deal. None for a fresh one."""

    def __post_init__(self) -> None:
        object.__setattr__(self, "minutes", self.minutes or self.usual_minutes)

    @property
    def usual_minutes(self) -> int:
        return USUAL_MINUTES[self.format][self.suits]

    @property
    def limit_ms(self) -> int:
        return self.minutes * 60_000

    @property
    def goal_runs(self) -> int:
        """A racer who has completed so many runs has finished."""
        return 1 if self.format == Format.FIRST_RUN else RUNS_TO_WIN

    @property
    def first_ends_it(self) -> bool:
        """The first to finish ends the race for everyone."""
        return self.format != Format.FULL

    @property
    def gone_after_ms(self) -> int:
        """In a rated race, whoever is still for so long and never moves again has left."""
        return min(self.limit_ms // 3, _LONGEST_STILL_MS)

    @property
    def open_within_ms(self) -> int:
        """A rated race is void if someone has not opened their table by then."""
        return min(self.limit_ms // 12, _LONGEST_WAIT_MS)

    @property
    def pool(self) -> Pool:
        return Pool(self.suits, self.format)

    @property
    def audience(self) -> str:
        return _AUDIENCES[self.tables]

    def new_deal(self) -> Deal:
        """Unsaved. This may wait for the solver, so hold no lock. Raises `Busy`."""
        if self.number:
            return dealing.numbered_deal(self.suits, self.number)
        return dealing.fresh_deal(self.suits)

    @property
    def format_name(self) -> str:
        return str(Format(self.format).label)

    @property
    def goal(self) -> str:
        """How the race is won, in a sentence."""
        match self.format:
            case Format.SPRINT:
                return ngettext(
                    "Get furthest in %(count)s minute.",
                    "Get furthest in %(count)s minutes.",
                    self.minutes,
                ) % {"count": self.minutes}
            case Format.FIRST_RUN:
                return _("Be the first to complete a run.")
        return _("Be the first to clear the table.")

    @property
    def words(self) -> list[str]:
        """Each rule in a word or two."""
        undo = {"free": _("Free undo"), "fair": _("Fair undo"), "none": _("No undo")}
        tables = {
            "finishers": _("Tables for finishers"),
            "open": _("Open tables"),
            "sealed": _("Sealed tables"),
        }
        return [
            self.format_name,
            write_suits(self.suits),
            *([_("Deal %(number)s") % {"number": self.number}] if self.number else []),
            _("%(count)s min") % {"count": self.minutes},
            undo[self.undo_rule],
            _("Hints on") if self.hints_allowed else _("No hints"),
            tables[self.tables],
        ]


class WithTerms(models.Model):
    """A column for each of the terms. `Race(terms=...)` and `race.terms = ...` fill them."""

    suits = models.PositiveSmallIntegerField()
    format = models.CharField(max_length=9, choices=Format, default=Format.FULL)
    minutes = models.PositiveSmallIntegerField()
    undo_rule = models.CharField(max_length=4, choices=Game.UndoRule, default=Game.UndoRule.FREE)
    hints_allowed = models.BooleanField(default=False)
    tables = models.CharField(max_length=9, choices=Tables, default=Tables.FINISHERS)
    number = models.PositiveIntegerField(null=True, blank=True)

    class Meta:
        abstract = True

    @property
    def terms(self) -> Terms:
        return Terms(**{field.name: getattr(self, field.name) for field in fields(Terms)})

    @terms.setter
    def terms(self, terms: Terms) -> None:
        for name, value in asdict(terms).items():
            setattr(self, name, value)
