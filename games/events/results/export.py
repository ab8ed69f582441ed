"""An event's results as CSV."""

import csv
import io

from games.events.models import Event
from games.events.results.standings import standings_of


def as_csv(event: Event) -> str:
    """With a byte order mark, without which Excel misreads accents."""
    numbers = range(1, event.rounds_scored + 1)
    text = io.StringIO()
    rows = csv.writer(text, quoting=csv.QUOTE_NONNUMERIC)
    by_round = [f"round {n} {column}" for n in numbers for column in ("place", "points")]
    rows.writerow(["place", "name", "points", "wins", *by_round])
    for standing in standings_of(event):
        name = _as_text(standing.who.name)
        scores = [cell for score in standing.scores for cell in score or ("", 0)]
        rows.writerow([standing.place, name, standing.points, standing.wins, *scores])
    return "\N{BYTE ORDER MARK}" + text.getvalue()


def _as_text(name: str) -> str:
    """A spreadsheet takes -A1 for a formula and 007 for a number, even between quotes."""
    return name if name[0].isalpha() else f"'{name}"
