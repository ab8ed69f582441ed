"""Which rows make up each board, and in what order."""

from dataclasses import dataclass
from datetime import date
from typing import Any

from django.db.models import QuerySet

from games.accounts.models import Player
from games.races.models import Rating
from leaderboards import following, ranking
from leaderboards.models import Attempt, Daily, Record, Total

DAILY_ORDERS = {"time": "Fastest", "moves": "Fewest moves", "unaided": "No undo or hints"}


@dataclass(frozen=True)
class Contest:
    """A board, with the rows of unlisted players too, so that they can see where they stand."""

    everyone: QuerySet[Any]
    board: ranking.Board

    def page(self, viewer: Player | None, number: int, *, followed: bool) -> ranking.Page:
        board = self.board.among(following.circle(viewer)) if followed else self.board
        return ranking.page(board, number, self.row_of(viewer))

    def row_of(self, player: Player | None) -> Any:
        rows = self.everyone.select_related(*self.board.related)
        return player and rows.filter(player=player).first()


def daily(of: Daily | None, by: str = "time") -> Contest:
    attempts = Attempt.objects.filter(daily=of) if of else Attempt.objects.none()
    if by == "unaided":
        attempts = attempts.filter(unaided=True)
    order = ("moves", "ms", "id") if by == "moves" else ("ms", "id")
    listed = attempts.filter(listed=True, counts=True)
    return Contest(
        attempts.filter(ms__isnull=False), ranking.Board(listed, order, ("player", "game"))
    )


def points(suits: int, span: str, start: date) -> Contest:
    totals = Total.objects.filter(suits=suits, span=span, start=start, points__gt=0)
    return Contest(totals, ranking.Board(totals.filter(listed=True), ("-points", "id")))


def ratings(suits: int) -> Contest:
    """Only accounts are rated, and a deleted one has no rating left."""
    everyone = Rating.objects.filter(suits=suits)
    settled = everyone.filter(races__gte=Rating.SETTLED_AFTER)
    listed = settled.exclude(player__in=Player.objects.filter(banned=True))
    return Contest(everyone, ranking.Board(listed, ("-mu", "id")))


def fastest(suits: int) -> Contest:
    records = Record.objects.filter(suits=suits, fastest_ms__isnull=False)
    related = ("player", "fastest_game__deal", "fastest_game__player")
    return Contest(
        records, ranking.Board(records.filter(listed=True), ("fastest_ms", "id"), related)
    )


def streaks(suits: int, field: str) -> Contest:
    records = Record.objects.filter(suits=suits, **{f"{field}__gt": 0})
    return Contest(records, ranking.Board(records.filter(listed=True), (f"-{field}", "id")))
