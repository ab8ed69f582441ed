"""A month of a player's dailies, laid out as a calendar."""

from calendar import Calendar
from dataclasses import dataclass
from datetime import date

from games.accounts.models import Player
from games.dailies import days
from games.dailies.models import Attempt, Daily


@dataclass(frozen=True)
class Cell:
    day: date
    offered: bool
    status: str = ""
    ms: int | None = None


@dataclass(frozen=True)
class Month:
    start: date
    before: date | None
    after: date | None
    weeks: list[list[Cell | None]]


def month_of(day: date, suits: int, player: Player | None) -> Month:
    start, today = days.start_of("month", day), days.today()
    weeks = Calendar().monthdatescalendar(start.year, start.month)
    results = {}
    if player:
        dailies = Daily.objects.filter(suits=suits, day__range=(start, weeks[-1][-1]))
        attempts = Attempt.objects.filter(player=player, daily__in=dailies)
        results = {
            row[0]: row[1:] for row in attempts.values_list("daily__day", "game__status", "ms")
        }
    cells = [
        [
            Cell(each, each <= today, *results.get(each, ())) if each.month == start.month else None
            for each in week
        ]
        for week in weeks
    ]
    return Month(start, *days.neighbours("month", start), cells)
