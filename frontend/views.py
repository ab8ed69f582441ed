"""The home page."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_safe

from games.accounts.identity import current_player
from games.archive.selectors import unfinished_games
from games.dailies.attempts import today_for
from games.watch.selectors import live_games
from leaderboards.tally import intake

LISTED_AT_HOME = 3


@require_safe
def home(request: HttpRequest) -> HttpResponse:
    player = current_player(request)
    intake.catch_up(player)
    context = {
        "unfinished": unfinished_games(player)[:LISTED_AT_HOME],
        "dailies": today_for(player),
        "live": live_games(LISTED_AT_HOME),
    }
    return render(request, "home.html", context)
