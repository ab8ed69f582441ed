"""The host's forms."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_http_methods, require_POST

from games.accounts import services as accounts
from games.accounts.identity import current_player, player_or_new_guest
from games.accounts.models import Player, preferences_of
from games.accounts.once import once
from games.events import access, entrants, hosting, selectors
from games.events.forms import ControlForm, EventForm
from games.events.models import Event
from games.live.refusal import Refusal


@require_http_methods(["GET", "HEAD", "POST"])
@once
def new(request: HttpRequest) -> HttpResponse:
    viewer = current_player(request)
    club_key = request.POST.get("club") or request.GET.get("club")
    club = selectors.club_for(viewer, club_key) if club_key else None
    if request.method != "POST":
        form = EventForm.blank(preferences_of(viewer).suits, club)
    elif (form := EventForm(request.POST, club=club)).is_valid():
        host = player_or_new_guest(request)
        hosting.NEW_EVENTS.spend(host.pk)
        try:
            if host.is_guest and form.cleaned_data["host_name"]:
                accounts.rename(host, form.cleaned_data["host_name"])
        except Refusal as refusal:
            form.add_error("host_name", refusal.message)
        else:
            event = Event(club=club, **form.plan())
            return redirect(hosting.create(event, host, plays=form.cleaned_data["plays"] == "on"))
    context = {"form": form, "club": club}
    return render(request, "events/hosting/plan.html", context, status=400 if form.errors else 200)


@require_http_methods(["GET", "HEAD", "POST"])
def edit(request: HttpRequest, key: str) -> HttpResponse:
    event, host = _hosted(request, key)
    if request.method != "POST":
        form = EventForm.showing(event)
    elif (form := EventForm(request.POST, club=event.club, event=event)).is_valid():
        hosting.replan(event.pk, host, form.plan())
        return redirect(event)
    context = {"form": form, "club": event.club, "event": event}
    return render(request, "events/hosting/plan.html", context, status=400 if form.errors else 200)


@require_POST
def start(request: HttpRequest, key: str) -> HttpResponse:
    event, host = _hosted(request, key)
    hosting.start(event, host)
    return redirect(event)


@require_POST
def hold(request: HttpRequest, key: str) -> HttpResponse:
    event, host = _hosted(request, key)
    hosting.hold(event.pk, host, held=request.POST.get("held") != "off")
    return redirect(event)


@require_POST
def add_round(request: HttpRequest, key: str) -> HttpResponse:
    event, host = _hosted(request, key)
    hosting.add_round(event.pk, host, ControlForm(request.POST).number("rounds"))
    return redirect(event)


@require_POST
def stop_round(request: HttpRequest, key: str) -> HttpResponse:
    event, host = _hosted(request, key)
    hosting.stop_round(event, host, ControlForm(request.POST).number("round"))
    return redirect(event)


@require_POST
def remove(request: HttpRequest, key: str) -> HttpResponse:
    event, host = _hosted(request, key)
    entrants.remove(event.pk, host, ControlForm(request.POST).number("entrant") or 0)
    return redirect(event)


@require_POST
def end(request: HttpRequest, key: str) -> HttpResponse:
    event, host = _hosted(request, key)
    hosting.end(event.pk, host)
    return redirect(event)


def _hosted(request: HttpRequest, key: str) -> tuple[Event, Player | None]:
    viewer = current_player(request)
    event = selectors.event_for(viewer, key)
    access.require_host(viewer, event)
    entrants.CHANGES.spend(viewer and viewer.pk)
    return event, viewer
