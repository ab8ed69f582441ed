"""What a table or a race's page needs to know of the event that it belongs to."""

from django import template

from games.events import selectors
from games.events.models import Round
from games.play.models import Game

register = template.Library()


@register.simple_tag(takes_context=True)
def round_of(context: template.Context, game: Game) -> Round | None:
    return selectors.round_of(game, context.get("player"))
