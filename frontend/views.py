"""The home page and the settings."""

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.http import url_has_allowed_host_and_scheme
from django.views.decorators.http import require_http_methods, require_POST, require_safe
from msgspec.structs import replace

from frontend.forms import SettingsForm
from games.accounts.identity import current_player, player_or_new_guest
from games.accounts.models import preferences_of
from games.accounts.services import save_preferences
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


@require_http_methods(["GET", "HEAD", "POST"])
def settings(request: HttpRequest) -> HttpResponse:
    back = request.GET.get("next", "")
    if not (back.startswith("/") and url_has_allowed_host_and_scheme(back, allowed_hosts=None)):
        back = ""
    if request.method == "POST":
        form = SettingsForm(request.POST)
        if form.is_valid():
            save_preferences(player_or_new_guest(request), form.preferences())
            if not back:
                messages.success(request, "Your settings are saved.")
            return redirect(back or "settings")
    else:
        player = current_player(request)
        form = SettingsForm.showing(preferences_of(player))
    context = {"form": form, "back": back}
    return render(request, "pages/settings.html", context, status=400 if form.errors else 200)


@require_POST
def tips_seen(request: HttpRequest) -> HttpResponse:
    player = player_or_new_guest(request)
    save_preferences(player, replace(player.preferences, tips_seen=True))
    return HttpResponse(status=204)
