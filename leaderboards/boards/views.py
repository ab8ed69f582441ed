"""The boards that outlast a day."""

from typing import NamedTuple

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy
from django.views.decorators.http import require_safe

from games.accounts.identity import current_player
from games.dailies import days
from games.engine.cards import SUIT_COUNTS
from games.live.reading import at_one_moment
from games.live.refusal import NotFound
from games.play import access
from games.races.terms import Format
from leaderboards.boards import catalogue, ranking
from leaderboards.forms import read_query
from leaderboards.profiles import following
from leaderboards.tally import intake


class Kind(NamedTuple):
    title: object
    about: object
    template: str
    without_undo: bool = False
    """It has a twin for the games that were dealt without undo."""


_POINTS = gettext_lazy("A daily win earns 25 points. Without hints, speed earns up to 75 more.")
KINDS = {
    "week": Kind(gettext_lazy("Weekly points"), _POINTS, "points"),
    "month": Kind(gettext_lazy("Monthly points"), _POINTS, "points"),
    "ratings": Kind(
        gettext_lazy("Race ratings"),
        gettext_lazy("A rating is listed after five rated races, against three rivals or more."),
        "ratings",
    ),
    "fastest": Kind(
        gettext_lazy("Fastest wins"),
        gettext_lazy("Each player’s best solo game or daily. Pauses count towards the time."),
        "fastest",
        without_undo=True,
    ),
    "wins": Kind(
        gettext_lazy("Win streaks"),
        gettext_lazy(
            "The most wins in a row. Help ends a streak, and so does a game left unfinished, "
            "until it is won."
        ),
        "wins",
        without_undo=True,
    ),
    "days": Kind(
        gettext_lazy("Daily streaks"),
        gettext_lazy("The most dailies won with no gap of 48 hours. Hints are allowed."),
        "days",
    ),
}


@require_safe
def leaderboard(request: HttpRequest, kind: str = "week") -> HttpResponse:
    viewer, query = current_player(request), read_query(request)
    context: dict[str, object] = {}
    match kind:
        case "week" | "month":
            start = days.start_of(kind, query.day or days.today())
            board = catalogue.points(query.suits, kind, start)
            before, after = days.neighbours(kind, start)
            context = {"start": start, "before": before, "after": after}
        case "ratings":
            board = catalogue.ratings(query.suits, query.format)
            context = {"formats": list(Format)}
        case "fastest":
            board = catalogue.fastest(query.suits, query.undo)
        case "wins":
            board = catalogue.streaks(query.suits, "longest_wins", query.undo)
        case "days":
            board = catalogue.streaks(query.suits, "longest_days")
        case _:
            known = {"boards": ", ".join(KINDS)}
            raise NotFound(_("There is no such board. There are: %(boards)s.") % known)
    intake.catch_up(viewer)
    among = following.circle(viewer) if query.followed else None
    with at_one_moment():
        page = ranking.page(board, viewer, query.page, among=among)
    if kind == "fastest":
        games = [line.row.fastest_game for line in page.rows]
        context["replays"] = {
            game for game in games if access.sight(viewer, game) == access.Sight.TABLE
        }
    context |= {
        "name": kind,
        "kind": KINDS[kind],
        "kinds": KINDS,
        "table": f"leaderboards/boards/{KINDS[kind].template}.html",
        "suit_counts": SUIT_COUNTS,
        "query": query,
        "board": page,
    }
    return render(request, "leaderboards/boards/leaderboard.html", context)
