"""The pages of saved games."""

from django.http import HttpRequest, HttpResponse
from django.views.decorators.http import require_safe
from msgspec import json

from games.accounts.identity import current_player
from games.archive import export, frames, selectors
from games.live.address import request_address
from games.live.throttle import Limit

REPLAYS = Limit("replays from your network", 600, 60)


@require_safe
def film(request: HttpRequest, key: str) -> HttpResponse:
    game = selectors.replayable_game(current_player(request), key)
    REPLAYS.spend(request_address(request))
    return _json(frames.film(game))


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
