"""Which rows make up each board, and in what order."""

from datetime import date

from django.db.models import Q
from django.utils.translation import gettext_lazy

from games.accounts.models import Player
from games.dailies.models import LISTED_WIN, Attempt, Daily
from games.ratings.models import SETTLED, Rating
from leaderboards.boards.ranking import Board
from leaderboards.models import LISTED, Record, Total

DAILY_ORDERS = {
    "time": gettext_lazy("Fastest"),
    "moves": gettext_lazy("Fewest moves"),
    "unaided": gettext_lazy("No undo"),
}


def daily(of: Daily | None, by: str = "time", winners: int | None = None) -> Board:
    """Give the number of listed `winners` if it is known."""
    attempts = Attempt.objects.filter(daily=of) if of else Attempt.objects.none()
    if by == "unaided":
        attempts, winners = attempts.filter(unaided=True), None
    order = ("moves", "ms", "id") if by == "moves" else ("ms", "id")
    return Board(
        attempts, LISTED_WIN, order, ("player__watchable", "game__key", "game__undos"), winners
    )


def points(suits: int, span: str, start: date) -> Board:
    totals = Total.objects.filter(suits=suits, span=span, start=start)
    return Board(totals, LISTED, ("-points", "id"))


def ratings(suits: int, format: str = "full") -> Board:
    """Only accounts are rated, and a deleted one has no rating left."""
    banned = Q(player__in=Player.objects.filter(banned=True))
    pool = Rating.objects.filter(suits=suits, format=format)
    return Board(pool, SETTLED & ~banned, ("-mu", "id"))


def fastest(suits: int, undo: str = "free") -> Board:
    shown = ("key", "played_at", "moves")
    asked_by_access = ("mode", "ruling", "player__watchable", "deal__closes_at", "deal__shown_to")
    related = tuple(f"fastest_game__{column}" for column in (*shown, *asked_by_access))
    records = Record.objects.filter(suits=suits, undo=undo)
    return Board(records, LISTED, ("fastest_ms", "id"), related)


def streaks(suits: int, field: str, undo: str = "free") -> Board:
    return Board(Record.objects.filter(suits=suits, undo=undo), LISTED, (f"-{field}", "id"))
