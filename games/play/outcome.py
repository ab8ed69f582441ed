"""How a game ended, and what it counts for. Every page, board and export shows this answer.

docs/fair-play.md has the same rules for players.
"""

from dataclasses import dataclass
from enum import StrEnum

from django.db.models import Q
from django.utils.translation import gettext as _
from django.utils.translation import pgettext

from games.play.models import Game
from games.play.wording import write_place


class Counts(StrEnum):
    RANKED = "ranked"
    """A fresh deal or a first attempt at a daily, with no help so far."""
    HELPED = "helped"
    """The same, after a hint or the solver."""
    RACE = "race"
    PRACTICE = "practice"


class Ending(StrEnum):
    NONE = "playing"
    WON = "won"
    LOST = "lost"
    SHOWN = "shown"
    """The solver played it to the end."""
    PLACED = "placed"
    HELD = "held"
    HIDDEN = "hidden"


@dataclass(frozen=True)
class Outcome:
    counts: Counts
    ending: Ending
    place: int | None = None
    out_of: int | None = None

    @property
    def won(self) -> bool:
        return self.ending == Ending.WON or self.place == 1

    @property
    def on_boards(self) -> bool:
        return self.counts == Counts.RANKED and self.won

    @property
    def label(self) -> str:
        """What it counts for, in a word or two."""
        return {
            Counts.RANKED: pgettext("kind of game", "Ranked"),
            Counts.HELPED: pgettext("kind of game", "With help"),
            Counts.RACE: pgettext("kind of game", "Race"),
            Counts.PRACTICE: pgettext("kind of game", "Practice"),
        }[self.counts]

    @property
    def words(self) -> str:
        """How it ended."""
        match self.ending:
            case Ending.PLACED:
                values = {"place": write_place(self.place or 0), "count": self.out_of}
                # Translators: a place in a race, such as "1st of 2".
                return _("%(place)s of %(count)s") % values
            case Ending.WON if self.counts == Counts.HELPED:
                return _("Won with help")
            case Ending.WON:
                return pgettext("result", "Won")
            case Ending.LOST if self.counts == Counts.RACE:
                return _("Waiting for a place")
            case Ending.LOST:
                return pgettext("result", "Lost")
            case Ending.SHOWN:
                return _("Played by the solver")
            case Ending.HELD:
                return _("Held for review")
            case Ending.HIDDEN:
                return _("Not counted")
            case Ending.NONE:
                return _("In play")


def outcome_of(game: Game) -> Outcome:
    """It reads only the game's own row, and of that only `COLUMNS`."""
    return Outcome(_counts(game), _ending(game), game.place, game.out_of)


COLUMNS = (
    *("status", "mode", "ranked", "practice", "hints", "assisted", "shown", "ruling"),
    *("place", "out_of"),
)

WON = Q(place=1) | Q(
    place=None, status=Game.Status.WON, shown=False, ruling__in=["", Game.Ruling.APPROVED]
)
"""`Outcome.won`, for a query."""
ON_BOARDS = WON & Q(ranked=True, hints=0, assisted=False)
"""`Outcome.on_boards`, for a query."""


def _counts(game: Game) -> Counts:
    if game.ranked:
        return Counts.HELPED if game.hints or game.assisted else Counts.RANKED
    return Counts.RACE if game.mode == Game.Mode.RACE and not game.practice else Counts.PRACTICE


def _ending(game: Game) -> Ending:
    if game.place:
        return Ending.PLACED
    if game.status != Game.Status.WON:
        return Ending(game.status)
    if game.shown:
        return Ending.SHOWN
    barred = game.ruling in (Game.Ruling.HELD, Game.Ruling.HIDDEN)
    return Ending(game.ruling) if barred else Ending.WON
