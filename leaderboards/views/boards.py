"""The boards that outlast a day."""

from typing import NamedTuple

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_safe

from games.accounts.identity import current_player
from games.dailies import days
from games.engine.cards import SUIT_COUNTS
from games.live.refusal import NotFound
from games.ratings.models import RACES_TO_SETTLE, RIVALS_TO_SETTLE
from leaderboards import boards, ranking, tally
from leaderboards.forms import read_query


class Kind(NamedTuple):
    title: str
    about: str
    template: str


_POINTS = "A daily win earns 25 points, and up to 75 more for speed."
KINDS = {
    "week": Kind("Weekly points", _POINTS, "points"),
    "month": Kind("Monthly points", _POINTS, "points"),
    "ratings": Kind(
        "Race ratings",
        f"A rating is listed after {RACES_TO_SETTLE} races against {RIVALS_TO_SETTLE} players.",
        "ratings",
    ),
    "fastest": Kind(
        "Fastest wins",
        "Each player’s best ranked solo game or daily. Pauses count towards the time.",
        "fastest",
    ),
    "wins": Kind(
        "Win streaks",
        "The most ranked wins in a row. A game left unfinished breaks a streak until it is won.",
        "wins",
    ),
    "days": Kind("Daily streaks", "The most days in a row with the daily deal won.", "days"),
}


@require_safe
def leaderboard(request: HttpRequest, kind: str = "week") -> HttpResponse:
    viewer, query = current_player(request), read_query(request)
    context: dict[str, object] = {}
    match kind:
        case "week" | "month":
            start = days.start_of(kind, query.day or days.today())
            board = boards.points(query.suits, kind, start)
            before, after = days.neighbours(kind, start)
            context = {"start": start, "before": before, "after": after}
        case "ratings":
            board = boards.ratings(query.suits)
        case "fastest":
            board = boards.fastest(query.suits)
        case "wins" | "days":
            board = boards.streaks(query.suits, f"longest_{kind}")
        case _:
            raise NotFound(f"There is no such board. There are: {', '.join(KINDS)}.")
    tally.catch_up(viewer)
    context |= {
        "name": kind,
        "kind": KINDS[kind],
        "kinds": KINDS,
        "table": f"leaderboards/boards/{KINDS[kind].template}.html",
        "suit_counts": SUIT_COUNTS,
        "query": query,
        "board": ranking.page(board, viewer, query.page, followed=query.followed),
    }
    return render(request, "leaderboards/leaderboard.html", context)
