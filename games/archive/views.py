"""The pages of saved games."""

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.utils.translation import gettext_noop
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods, require_POST, require_safe
from msgspec import json

from games.accounts.identity import current_player, player_or_address, player_or_new_guest
from games.accounts.once import once
from games.archive import export, frames, reviewing, selectors, services
from games.archive.forms import FilterForm, PagesForm, PositionForm
from games.archive.paging import page_of
from games.archive.report import report
from games.live.throttle import Limit
from games.play.selectors import game_by_key
from games.play.services import NEW_GAMES

REPLAYS = Limit(gettext_noop("Too many replays."), 300, 60)

_UNFINISHED_A_PAGE = 6
_FINISHED_A_PAGE = 25


@require_safe
@never_cache
def my_games(request: HttpRequest) -> HttpResponse:
    player, filters = current_player(request), FilterForm(request.GET)
    pages = PagesForm(request.GET).values()
    unfinished = selectors.unfinished_games(player)
    finished = selectors.finished_games(player, filters.condition())
    context = {
        "filters": filters,
        "unfinished": page_of(unfinished, pages["unfinished"] or 1, _UNFINISHED_A_PAGE),
        "finished": page_of(finished, pages["page"] or 1, _FINISHED_A_PAGE),
    }
    return render(request, "archive/my_games.html", context)


@require_POST
def give_up(request: HttpRequest, key: str) -> HttpResponse:
    services.give_up(current_player(request), game_by_key(key))
    messages.success(request, _("That game is now among your finished ones."))
    return redirect("my_games")


@require_safe
def film(request: HttpRequest, key: str) -> HttpResponse:
    game = selectors.replayable_game(current_player(request), key)
    REPLAYS.spend(player_or_address(request))
    return _json(frames.film(game))


@require_http_methods(["GET", "HEAD", "POST"])
@never_cache
def review(request: HttpRequest, key: str) -> HttpResponse:
    game = selectors.open_game(current_player(request), key)
    if request.method == "POST":
        reviewing.ask_for(player_or_new_guest(request), game)
    return _json(report(game))


@require_POST
@once
def practice(request: HttpRequest, key: str) -> HttpResponse:
    game = selectors.open_game(current_player(request), key)
    chosen = PositionForm(request.POST).values()
    player = player_or_new_guest(request)
    NEW_GAMES.spend(player.pk)
    position = selectors.position(game, chosen["frame"] or 0, alternative=chosen["alternative"])
    return redirect(services.practise(player, game.deal, position.view))


@require_safe
def export_game(request: HttpRequest, key: str) -> HttpResponse:
    viewer = current_player(request)
    game = selectors.open_game(viewer, key)
    return HttpResponse(
        export.as_text(viewer, game),
        content_type="text/plain; charset=utf-8",
        headers={"Content-Disposition": f'inline; filename="spiderweb-{game.key}.txt"'},
    )


def _json(value: object) -> HttpResponse:
    return HttpResponse(json.encode(value), content_type="application/json")
