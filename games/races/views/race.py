"""A race's own page: its lobby, the race as it runs, or its results."""

from itertools import accumulate
from typing import Any

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_safe
from msgspec import json

from games.accounts.identity import current_player
from games.accounts.models import Player
from games.archive import frames
from games.archive.views import REPLAYS
from games.engine import state as engine
from games.live.address import request_address
from games.live.refusal import Forbidden, NotFound
from games.play import access
from games.races import selectors
from games.races.forms import RaceForm
from games.races.models import MOST_RACERS, Race, Racer
from games.races.results import chart, settling
from games.races.results.places import result_of
from games.races.timeline import steps_of


@require_safe
def page(request: HttpRequest, key: str) -> HttpResponse:
    race = selectors.race_by_key(key)
    if race.phase == "running":
        settling.settle(race.pk)
        race.refresh_from_db()
    return show(request, race)


def show(request: HttpRequest, race: Race, status: int = 200, **extra: Any) -> HttpResponse:
    viewer, racers = current_player(request), list(selectors.racers_of(race))
    own = [racer for racer in racers if viewer and racer.player_id == viewer.pk]
    context: dict[str, Any] = {"race": race, "racers": racers, "own": own[0] if own else None}
    context["score"] = selectors.series_score(race)
    if race.phase == "lobby":
        template = "races/lobby.html"
        context["form"] = RaceForm.showing(race)
        context["is_host"] = viewer is not None and race.host_id == viewer.pk
        context["is_full"] = len(racers) >= MOST_RACERS
        context["link"] = request.build_absolute_uri(race.get_absolute_url())
    elif race.phase == "over":
        template = "races/results.html"
        context |= _results(race, racers, viewer)
        context["rematch"] = _rematch_to_follow(race, bool(own))
    else:
        template = "races/running.html"
        context["own_game"] = next((e.game for e in own if e.game and not e.game.is_over), None)
        context["tables"] = [racer for racer in racers if racer.game and _may_see(viewer, racer)]
    return render(request, template, context | extra, status=status)


@require_safe
def recorded_film(request: HttpRequest, key: str) -> HttpResponse:
    """The frames of a race's bot or challenge, which has no game of its own."""
    race = selectors.race_by_key(key)
    racer = selectors.racers_of(race).filter(player=None).first()
    if not (racer and race.deal):
        raise NotFound("This race has no recorded run.")
    if not (race.ended_at and _may_see(current_player(request), racer)):
        raise Forbidden("This run stays hidden while the race is on, or watching is off.")
    REPLAYS.spend(request_address(request))
    clocks, actions = zip(*steps_of(racer), strict=True)
    states = accumulate(actions, engine.apply, initial=engine.start(race.deal.cards))
    film = frames.shoot(states, actions, [0, *clocks])
    return HttpResponse(json.encode(film), content_type="application/json")


def _results(race: Race, racers: list[Racer], viewer: Player | None) -> dict[str, Any]:
    results = [result_of(race, racer) for racer in racers]
    axis = chart.axis([result.marks for result in results])
    lanes = [
        {
            "colour": colour,
            "result": result,
            "racer": result.racer,
            "line": chart.line(result.marks, axis[-1]),
            "has_replay": _may_see(viewer, result.racer),
        }
        for colour, result in sorted(enumerate(results), key=lambda each: each[1].racer.place or 0)
    ]
    winners = [racer for racer in racers if racer.place == 1]
    rated = race.kind == Race.Kind.RATED and not race.void
    return {"lanes": lanes, "axis": axis, "winners": winners, "rated": rated}


def _rematch_to_follow(race: Race, has_raced: bool) -> Race | None:
    """A racer joins its lobby by a form instead. A public page leads to no link-only race."""
    rematch = race.rematch
    if rematch and (rematch.starts_at if has_raced else rematch.listed or not race.listed):
        return rematch
    return None


def _may_see(viewer: Player | None, racer: Racer) -> bool:
    game = racer.game or racer.source
    return game is None or access.sight(viewer, game) == access.Sight.TABLE
