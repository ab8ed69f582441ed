"""The pages that start a game, and what its page asks for."""

from django.http import HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.utils.translation import gettext_noop
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods, require_POST, require_safe
from msgspec.structs import replace

from games.accounts.identity import current_player, player_or_address, player_or_new_guest
from games.accounts.models import preferences_of
from games.accounts.once import once
from games.accounts.services import save_preferences
from games.live.refusal import Conflict, Forbidden
from games.live.throttle import Limit
from games.play import access, selectors, services, solving
from games.play.models import Deal, Game
from games.play.outcome import outcome_of
from games.play.pages.forms import NewGameForm

PARS_ASKED = Limit(gettext_noop("Too many requests for par."), 60, 60)


@require_http_methods(["GET", "HEAD", "POST"])
@once
def new_game(request: HttpRequest) -> HttpResponse:
    if request.method != "POST":
        usual = preferences_of(current_player(request))
        initial = {"suits": usual.suits, "undo": usual.undo}
        form = NewGameForm(initial=initial | request.GET.dict())
        return render(request, "play/new.html", {"form": form})
    form = NewGameForm(request.POST)
    if not form.is_valid():
        return render(request, "play/new.html", {"form": form}, status=400)
    player = player_or_new_guest(request)
    services.NEW_GAMES.spend(player.pk)
    deal = form.chosen_deal()
    ranked = deal.kind == Deal.Kind.FRESH
    undo = form.cleaned_data["undo"] or player.preferences.undo
    if undo != player.preferences.undo:
        save_preferences(player, replace(player.preferences, undo=undo))
    terms = {"ranked": ranked, "practice": not ranked, "undo_rule": undo}
    return redirect(services.create_game(player, deal, **terms))


@require_safe
@never_cache
def standing(request: HttpRequest, key: str) -> HttpResponse:
    game = selectors.game_by_key(key)
    access.require_table(current_player(request), game)
    return JsonResponse({"counts": outcome_of(game).counts})


@require_POST
def leave_to_solver(request: HttpRequest, key: str) -> HttpResponse:
    """The page is about to play the solver's last move for the player."""
    game = selectors.game_by_key(key)
    if not access.owns(current_player(request), game):
        raise Forbidden(_("This is someone else’s game."))
    if game.is_over or not game.assisted:
        raise Conflict(_("The solver is not playing this game."))
    Game.objects.filter(pk=game.pk, status=Game.Status.PLAYING).update(shown=True)
    return HttpResponse(status=204)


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
