"""A race's own page: its lobby, the race as it runs, or its results."""

from itertools import accumulate
from typing import Any

from django.db.models import prefetch_related_objects
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils.translation import gettext as _
from django.views.decorators.http import require_safe
from msgspec import json

from games.accounts.identity import current_player, player_or_address
from games.accounts.models import Player
from games.archive import frames
from games.archive.views import REPLAYS
from games.engine import state as engine
from games.live.refusal import Forbidden, NotFound
from games.play import access
from games.races import selectors
from games.races.access import require_sight
from games.races.forms import LobbyForm
from games.races.models import Race, Racer
from games.races.results import chart, places, settling
from games.races.timeline import recorded_steps, stored_marks

_COLOURS = 16
_DRAWN = 16
"""Of an event's round, only the leaders and oneself get a line and a table."""


@require_safe
def page(request: HttpRequest, key: str) -> HttpResponse:
    race = selectors.race_by_key(key)
    if race.phase == "running":
        settling.settle(race.pk)
        race.refresh_from_db()
    return show(request, race)


def show(request: HttpRequest, race: Race, status: int = 200, **extra: Any) -> HttpResponse:
    viewer, racers = current_player(request), selectors.racers_of(race)
    require_sight(viewer, race.pk, race.kind)
    own = [racer for racer in racers if viewer and racer.player_id == viewer.pk]
    context: dict[str, Any] = {"race": race, "racers": racers, "own": own[0] if own else None}
    context["score"] = selectors.series_score(race)
    if race.phase == "lobby" and race.kind == Race.Kind.NOW:
        template = "races/lobby/gathering.html"
    elif race.phase == "lobby":
        template = "races/lobby/lobby.html"
        chosen = LobbyForm.initial_for(race.terms) | {"listed": race.listed}
        context["form"] = LobbyForm(initial=chosen)
        context["is_removed"] = viewer is not None and race.barred.contains(viewer)
        context["is_host"] = viewer is not None and race.host_id == viewer.pk
        context["is_full"] = len(racers) >= race.most_racers
        context["link"] = request.build_absolute_uri(race.get_absolute_url())
    elif race.phase == "over":
        template = "races/results.html"
        context |= _results(race, racers, viewer)
        context["rematch"] = _rematch_to_follow(race, bool(own))
    else:
        template = "races/running.html"
        context["own_game"] = next((e.game for e in own if e.game and not e.game.is_over), None)
        context["tables"] = _in_sight(viewer, [racer for racer in racers[:_DRAWN] if racer.game])
    return render(request, template, context | extra, status=status)


@require_safe
def recorded_film(request: HttpRequest, key: str, seat: int | None = None) -> HttpResponse:
    """The frames of a bot or a recording, which has no game of its own. The first, by default."""
    race = selectors.race_by_key(key)
    recorded = race.racers.filter(player=None)
    racer = (recorded.filter(pk=seat) if seat else recorded).first()
    if not (racer and race.deal):
        raise NotFound(_("This race has no such recording."))
    if not (race.ended_at and _in_sight(current_player(request), [racer])):
        raise Forbidden(_("This recording stays hidden while the race is on, or watching is off."))
    REPLAYS.spend(player_or_address(request))
    clocks, actions = zip(*recorded_steps(racer), strict=True)
    states = accumulate(actions, engine.apply, initial=engine.start(race.deal.cards))
    film = frames.shoot(states, actions, [0, *clocks])
    return HttpResponse(json.encode(film), content_type="application/json")


def _results(race: Race, racers: list[Racer], viewer: Player | None) -> dict[str, Any]:
    places.describe_once(race, racers)
    marks = [stored_marks(racer) for racer in racers]
    axis = chart.axis(marks)
    lanes: list[dict[str, Any]] = [
        {
            "colour": index % _COLOURS,
            "racer": racer,
            "last": marks[index][-1],
            "line": chart.line(marks[index], axis[-1]),
        }
        for index, racer in sorted(enumerate(racers), key=lambda each: each[1].place or 0)
    ]
    own = [lane for lane in lanes if viewer and lane["racer"].player_id == viewer.pk]
    drawn = lanes[:_DRAWN] + [lane for lane in own if lane not in lanes[:_DRAWN]]
    seen = _in_sight(viewer, [lane["racer"] for lane in drawn])
    return {
        "lanes": lanes,
        "drawn": drawn,
        "replays": [lane for lane in drawn if lane["racer"] in seen],
        "axis": axis,
        "winners": [racer for racer in racers if racer.place == 1],
        "rated": any(racer.rating_after is not None for racer in racers),
    }


def _rematch_to_follow(race: Race, has_raced: bool) -> Race | None:
    """A racer joins its lobby by a form instead. A public page leads to no link-only race."""
    rematch = race.rematch
    if rematch and (rematch.starts_at if has_raced else rematch.listed or not race.listed):
        return rematch
    return None


def _in_sight(viewer: Player | None, racers: list[Racer]) -> list[Racer]:
    """A bot has no game, and hides nothing."""
    games = {racer: racer.game or racer.source for racer in racers}
    played = [game for game in games.values() if game]
    prefetch_related_objects(played, "player", "deal")
    seen = access.with_tables([(viewer, game) for game in played])
    return [racer for racer, game in games.items() if not game or (viewer, game) in seen]
