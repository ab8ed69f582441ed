"""The home page: an invitation for a newcomer, and their own day for a returning player."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils.translation import pgettext_lazy
from django.views.decorators.http import require_safe

from games.accounts.identity import current_player
from games.accounts.models import Player
from games.archive.selectors import unfinished_games
from games.dailies.attempts import today_for
from games.events.selectors import coming_events
from games.play.models import Game
from games.watch.replays import programme, recent_wins
from games.watch.selectors import live_games
from leaderboards.profiles.figures import figures_of, finished_games, latest_suits
from leaderboards.tally import intake

_LISTED = 3
_LEVELS = {
    1: pgettext_lazy("difficulty", "Relaxed"),
    2: pgettext_lazy("difficulty", "Tricky"),
    4: pgettext_lazy("difficulty", "Hard"),
}


@require_safe
def home(request: HttpRequest) -> HttpResponse:
    player = current_player(request)
    intake.catch_up(player)
    dailies, live = today_for(player), live_games(_LISTED)
    context = {
        "levels": _LEVELS,
        "dailies": dailies,
        "daily_streak": max(daily.streak for daily in dailies),
        "events": coming_events(player)[:_LISTED],
        "live": live,
        "replays": [] if live else programme(recent_wins()),
    }
    if player and Game.objects.filter(player=player).exists():
        context |= _for_returning(player)
    return render(request, "home.html", context)


def _for_returning(player: Player) -> dict[str, object]:
    suits = latest_suits(player)
    return {
        "returning": True,
        "has_finished": finished_games(player.pk).exists(),
        "suits": suits,
        "figures": figures_of(player, suits),
        "unfinished": unfinished_games(player)[:_LISTED],
    }
