"""The forms that make a race and change its lobby."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_http_methods, require_POST

from games.accounts.identity import current_player, player_or_new_guest
from games.accounts.models import preferences_of
from games.accounts.once import once
from games.live.refusal import Refusal
from games.play.solving import Compiling
from games.races import selectors
from games.races.forms import BotForm, LobbyForm, PoolForm, RaceNowForm
from games.races.lobby import seats
from games.races.lobby.rematch import ask_rematch
from games.races.lobby.start import start_lobby
from games.races.terms import Terms
from games.races.views.race import show

_RACES_SHOWN = 6


@require_http_methods(["GET", "HEAD", "POST"])
@once
def new(request: HttpRequest) -> HttpResponse:
    if request.method != "POST":
        return _menu(request)
    form = LobbyForm(request.POST)
    if not form.is_valid():
        return _menu(request, 400, form=form)
    player = player_or_new_guest(request)
    seats.NEW_RACES.spend(player.pk)
    return redirect(seats.create(player, form.terms(), listed=form.cleaned_data["listed"]))


@require_POST
def join(request: HttpRequest, key: str) -> HttpResponse:
    """A guest may give a `name`, and may post again to change it."""
    race, player = selectors.race_by_key(key), player_or_new_guest(request)
    name = request.POST.get("name", "").strip()
    try:
        seats.CHANGES.spend(player.pk)
        if name and player.is_guest:
            seats.rename(race.pk, player, name)
        seats.join(race.pk, player)
    except Refusal as refusal:
        race.refresh_from_db()
        return show(request, race, refusal.status, error=refusal.message, name=name)
    return redirect(race)


@require_POST
def leave(request: HttpRequest, key: str) -> HttpResponse:
    race = selectors.race_by_key(key)
    if player := current_player(request):
        seats.leave(race.pk, player)
    return redirect("race_new")


@require_POST
def set_terms(request: HttpRequest, key: str) -> HttpResponse:
    race, form = selectors.race_by_key(key), LobbyForm(request.POST)
    if not form.is_valid():
        return show(request, race, 400, form=form)
    listed = form.cleaned_data["listed"]
    seats.set_terms(race.pk, current_player(request), form.terms(), listed=listed)
    return redirect(race)


@require_POST
def start(request: HttpRequest, key: str) -> HttpResponse:
    race = selectors.race_by_key(key)
    try:
        start_lobby(race.pk, current_player(request))
    except Compiling:
        raise
    except Refusal as refusal:
        return show(request, race, refusal.status, error=refusal.message)
    return redirect(race)


@require_POST
@once
def rematch(request: HttpRequest, key: str) -> HttpResponse:
    race, player = selectors.race_by_key(key), player_or_new_guest(request)
    seats.NEW_RACES.spend(player.pk)
    return redirect(ask_rematch(race, player))


def _menu(request: HttpRequest, status: int = 200, **extra: object) -> HttpResponse:
    player = current_player(request)
    suits = preferences_of(player).suits
    ratings = player.ratings.order_by("suits", "format") if player else []
    context = {
        "form": LobbyForm(initial={"suits": suits} | request.GET.dict()),
        "now_form": RaceNowForm(initial={"suits": suits}, auto_id="now_%s"),
        "rated_form": PoolForm(initial={"suits": suits}, auto_id="rated_%s"),
        "bot_form": BotForm(initial={"suits": suits}, auto_id="bot_%s"),
        "seats": selectors.seats_of(player)[:_RACES_SHOWN] if player else (),
        "ratings": [(Terms(each.suits, each.format), each) for each in ratings],
    }
    return render(request, "races/lobby/new.html", context | extra, status=status)
