"""A month of a player's dailies, laid out as a calendar."""

from calendar import Calendar
from dataclasses import dataclass
from datetime import date

from django.db.models import F

from games.accounts.models import Player
from games.dailies import days
from games.dailies.models import Attempt, Daily
from games.play.outcome import COLUMNS, Outcome, outcome_of


@dataclass(frozen=True)
class Cell:
    day: date
    offered: bool
    outcome: Outcome | None = None
    ms: int = 0


@dataclass(frozen=True)
class Month:
    start: date
    before: date | None
    after: date | None
    weekdays: list[date]
    weeks: list[list[Cell | None]]


def month_of(day: date, suits: int, player: Player | None) -> Month:
    start, today = days.start_of("month", day), days.today()
    weeks = Calendar().monthdatescalendar(start.year, start.month)
    results = {}
    if player:
        dailies = Daily.objects.filter(suits=suits, day__range=(start, weeks[-1][-1]))
        attempts = Attempt.objects.filter(player=player, daily__in=dailies)
        columns = [f"game__{name}" for name in (*COLUMNS, "wall_ms")]
        rows = attempts.select_related("game").only(*columns).annotate(day=F("daily__day"))
        results = {row.day: (outcome_of(row.game), row.game.wall_ms) for row in rows}
    cells = [
        [
            Cell(each, each <= today, *results.get(each, ())) if each.month == start.month else None
            for each in week
        ]
        for week in weeks
    ]
    return Month(start, *days.neighbours("month", start), weeks[0], cells)
