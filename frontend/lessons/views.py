"""The strategy page, and starting a lesson."""

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_POST, require_safe

from frontend.lessons.catalogue import BY_NAME
from frontend.lessons.puzzles import PUZZLES
from games.accounts.identity import player_or_new_guest
from games.accounts.once import once
from games.archive.services import practise
from games.play.dealing import custom_deal
from games.play.services import NEW_GAMES


@require_safe
def strategy(request: HttpRequest) -> HttpResponse:
    return render(request, "pages/strategy.html", {"puzzles": PUZZLES})


@require_POST
@once
def start(request: HttpRequest, name: str) -> HttpResponse:
    if name not in BY_NAME:
        raise Http404
    player, setting = player_or_new_guest(request), BY_NAME[name].setting
    NEW_GAMES.spend(player.pk)
    return redirect(practise(player, custom_deal(setting.suits, setting.cards), setting.view))
