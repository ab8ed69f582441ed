"""The pages of events, and the forms of those who take part."""

from typing import Any

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.http import content_disposition_header
from django.utils.text import slugify
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST, require_safe
from msgspec.structs import replace

from games.accounts.identity import current_player, player_or_new_guest
from games.accounts.models import preferences_of
from games.events import access, entrants, selectors
from games.events.forms import ClubForm
from games.events.models import MOST_ENTRANTS, Entrant, Event, Round
from games.events.results import export
from games.events.results.standings import standings_of
from games.live.refusal import Refusal
from games.play.models import Game

_LISTED = 20


@require_safe
def index(request: HttpRequest) -> HttpResponse:
    return show_index(request, ClubForm())


def show_index(request: HttpRequest, club_form: ClubForm) -> HttpResponse:
    player = current_player(request)
    context = {
        "coming": selectors.coming_events(player)[:_LISTED],
        "past": selectors.past_events(player)[:_LISTED] if player else (),
        "clubs": player.clubs.order_by("name") if player else (),
        "club_form": club_form,
    }
    return render(request, "events/index.html", context, status=400 if club_form.errors else 200)


@require_safe
@never_cache
def page(request: HttpRequest, key: str) -> HttpResponse:
    return show(request, selectors.event_for(current_player(request), key))


def show(request: HttpRequest, event: Event, status: int = 200, **extra: Any) -> HttpResponse:
    viewer = current_player(request)
    context = _about(request, event)
    own = event.entrants.filter(player=viewer.pk if viewer else 0)
    statuses = set(own.values_list("status", flat=True))
    context["status"] = next((each for each in Entrant.Status.values if each in statuses), "")
    context["played"] = Round.objects.filter(event=event).select_related("race")
    if event.phase == "over":
        context["standings"] = standings = standings_of(event)
        context["podium"] = [each for each in standings[:3] if each.points]
        own_lines = (each for each in standings if each.who.player == viewer and each.points)
        context["own"] = next(own_lines, None)
        if event.club:
            context["coming"] = selectors.coming_events(viewer).filter(club=event.club)[:1]
        return render(request, "events/results.html", context | extra, status=status)
    context["is_full"] = event.entrants.filter(status=Entrant.Status.IN).count() >= MOST_ENTRANTS
    game = Game.objects.filter(
        placing__entrant__in=own, placing__round__number=event.rounds_started
    ).first()
    # A host comes back from their table to run the event, and is not sent there again.
    if game and (game.is_over or (context["is_host"] and game.opened)):
        context["visited"] = game
    return render(request, "events/event.html", context | extra, status=status)


@require_safe
@never_cache
def projector(request: HttpRequest, key: str) -> HttpResponse:
    viewer = current_player(request)
    context = _about(request, selectors.event_for(viewer, key))
    context["preferences"] = replace(preferences_of(viewer), theme="felt")
    return render(request, "events/hosting/projector.html", context)


@require_safe
def results_csv(request: HttpRequest, key: str) -> HttpResponse:
    event = selectors.event_for(current_player(request), key)
    name = f"{slugify(event.name, allow_unicode=True) or event.key}.csv"
    return HttpResponse(
        export.as_csv(event),
        content_type="text/csv; charset=utf-8",
        headers={"Content-Disposition": content_disposition_header(True, name)},
    )


@require_POST
def join(request: HttpRequest, key: str) -> HttpResponse:
    event = selectors.event_for(current_player(request), key)
    player, name = player_or_new_guest(request), request.POST.get("name", "")
    try:
        entrants.CHANGES.spend(player.pk)
        entrants.join(event.pk, player, name)
    except Refusal as refusal:
        event.refresh_from_db()
        return show(request, event, refusal.status, error=refusal, name=name)
    return redirect(event)


@require_POST
def leave(request: HttpRequest, key: str) -> HttpResponse:
    player = current_player(request)
    event = selectors.event_for(player, key)
    if player:
        entrants.CHANGES.spend(player.pk)
        entrants.leave(event.pk, player)
    return redirect(event)


def _about(request: HttpRequest, event: Event) -> dict[str, Any]:
    return {
        "event": event,
        "is_host": access.is_host(current_player(request), event),
        "link": request.build_absolute_uri(event.get_absolute_url()),
        "code_box": request.get_host() + reverse("join").rstrip("/"),
        "most": MOST_ENTRANTS,
    }
