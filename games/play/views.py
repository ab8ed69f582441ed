"""The pages that start and show a game."""

import msgspec
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext_noop
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods, require_safe

from games.accounts.identity import current_player, player_or_address, player_or_new_guest
from games.accounts.models import preferences_of
from games.accounts.once import once
from games.live.throttle import Limit
from games.play import access, selectors, services, solving
from games.play.forms import NewGameForm
from games.play.models import Deal, Game
from games.play.outcome import Counts, outcome_of

PARS_ASKED = Limit(gettext_noop("Too many requests for par."), 60, 60)


@require_http_methods(["GET", "HEAD", "POST"])
@once
def new_game(request: HttpRequest) -> HttpResponse:
    if request.method != "POST":
        player = current_player(request)
        initial = {"suits": preferences_of(player).suits}
        form = NewGameForm(initial=initial | request.GET.dict())
        return render(request, "play/new.html", {"form": form})
    form = NewGameForm(request.POST)
    if not form.is_valid():
        return render(request, "play/new.html", {"form": form}, status=400)
    player = player_or_new_guest(request)
    services.NEW_GAMES.spend(player.pk)
    deal = form.chosen_deal()
    ranked = deal.kind == Deal.Kind.FRESH
    return redirect(services.create_game(player, deal, ranked=ranked, practice=not ranked))


@require_safe
def game_page(request: HttpRequest, key: str) -> HttpResponse:
    """The page holds no card. They all come through the socket."""
    viewer, game = current_player(request), selectors.game_by_key(key)
    access.require_table(viewer, game)
    playing = access.owns(viewer, game)
    table = {
        "socket": f"/ws/games/{game.key}/",
        "role": "player" if playing else "spectator",
        "mode": game.mode,
        "suits": game.suits,
        "undo_rule": game.undo_rule,
        "ranked": outcome_of(game).counts == Counts.RANKED,
        "hints": playing and game.hints_allowed,
        "solver": access.may_ask_solver(viewer, game),
        "pausable": playing and game.mode == Game.Mode.SOLO,
        "preferences": msgspec.to_builtins(preferences_of(viewer)),
    }
    return render(request, "play/game.html", {"game": game, "table": table})


@require_safe
def par(request: HttpRequest, key: str) -> HttpResponse:
    viewer, game = current_player(request), selectors.game_by_key(key)
    access.require_table(viewer, game)
    if game.deal.par is None:
        PARS_ASKED.spend(player_or_address(request))
    return JsonResponse({"par": solving.par_of(game.deal)})


@require_safe
@never_cache
def solver_progress(request: HttpRequest) -> HttpResponse:
    """For the waiting page."""
    ready = [part.name for part in (solving.DEALING, solving.WHOLE) if part.ready.is_set()]
    return JsonResponse({"percent": solving.percent_compiled, "ready": ready})
