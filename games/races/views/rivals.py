"""Finding someone to race: Race now, a quick match, a bot, or a friend's recording."""

from django.forms import Form
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_http_methods, require_POST, require_safe

from games.accounts.identity import current_player, player_or_new_guest
from games.accounts.once import once
from games.live.refusal import Refusal
from games.play import access
from games.play.selectors import game_by_key
from games.races import selectors
from games.races.forms import BotForm, FormatForm, PoolForm, RaceNowForm
from games.races.lobby import seats
from games.races.rivals import now, recordings


@require_POST
@once
def race_now(request: HttpRequest) -> HttpResponse:
    form = RaceNowForm(request.POST)
    _require_valid(form)
    player = player_or_new_guest(request)
    seats.NEW_RACES.spend(player.pk)
    return redirect(now.enter(player, form.terms().pool))


@require_safe
def quick_match(request: HttpRequest) -> HttpResponse:
    """The page's socket is what waits in the queue."""
    form = PoolForm(request.GET)
    _require_valid(form)
    return render(request, "races/lobby/quick.html", {"terms": form.terms()})


@require_POST
@once
def race_bot(request: HttpRequest) -> HttpResponse:
    form = BotForm(request.POST)
    _require_valid(form)
    player = player_or_new_guest(request)
    seats.NEW_RACES.spend(player.pk)
    return redirect(recordings.race_bot(player, form.cleaned_data["pace"], form.terms()))


@require_http_methods(["GET", "HEAD", "POST"])
def challenge(request: HttpRequest, key: str) -> HttpResponse:
    """The page that is the challenge's link. A POST to it asks for that link."""
    viewer, game = current_player(request), game_by_key(key)
    recordings.require_challenge(viewer, game)
    if request.method == "POST":
        return redirect("challenge", key)
    own = access.owns(viewer, game)
    takers = (
        game.challenges.exclude(race__ended_at=None)
        .select_related("race")
        .defer("recording", "marks")
    )
    context = {
        "game": game,
        "own": own,
        "formats": recordings.formats_for(game),
        "is_shareable": access.may_have_cards(None, game),
        "link": request.build_absolute_uri(request.path),
        "attempts": takers.prefetch_related(selectors.RIVALS).order_by("-pk")[:20] if own else (),
    }
    return render(request, "races/lobby/challenge.html", context)


@require_POST
@once
def take_challenge(request: HttpRequest, key: str) -> HttpResponse:
    form = FormatForm(request.POST)
    _require_valid(form)
    game, player = game_by_key(key), player_or_new_guest(request)
    format = form.cleaned_data["format"] if form.data.get("format") else ""
    seats.NEW_RACES.spend(player.pk)
    return redirect(recordings.take_challenge(player, game, format))


def _require_valid(form: Form) -> None:
    if not form.is_valid():
        raise Refusal(" ".join(str(error) for errors in form.errors.values() for error in errors))
