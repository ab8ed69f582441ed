"""What race templates need, when another app's view renders them."""

from functools import lru_cache

import segno
from django import template

from games.play.models import Game
from games.races import selectors
from games.races.live.messages import REACTIONS
from games.races.models import Race
from games.races.rivals import queue
from games.races.terms import Terms

register = template.Library()

_RACES_LISTED = 8


@register.simple_tag(takes_context=True)
def race_of(context: template.Context, game: Game) -> Race | None:
    return selectors.race_of_game(game, context.get("player"))


@register.simple_tag
def listed() -> dict[str, list[Race]]:
    return {
        "lobbies": list(selectors.listed_lobbies()[:_RACES_LISTED]),
        "running": selectors.listed_races(_RACES_LISTED),
    }


@register.simple_tag(takes_context=True)
def rated_waits(context: template.Context) -> list[Terms]:
    """The pools in which someone else waits for a rated race."""
    others = queue.waiting().exclude(player=context.get("player") or None)
    pools = others.values_list("suits", "format").distinct().order_by("suits", "format")
    return [Terms(*pool) for pool in pools]


@register.simple_tag
def reactions() -> dict[str, object]:
    return dict(REACTIONS)


@register.filter
@lru_cache(maxsize=256)  # a whole room asks for the same one
def qr_code(link: str) -> str:
    """As the address of an image."""
    return segno.make_qr(link).svg_data_uri(light="#fff", border=3, omitsize=True)
