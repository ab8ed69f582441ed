"""Accuracy and luck, for pages that list several games."""

from collections.abc import Iterable
from typing import Any

from django import template
from django.template import Context

from games.archive import selectors
from games.archive.report import write_points
from games.play import access

register = template.Library()
register.filter("points", write_points)


@register.inclusion_tag("archive/_figures.html", takes_context=True)
def coach_figures(context: Context, lanes: Iterable[dict[str, Any]]) -> dict[str, Any]:
    """A row for each lane of a race whose game the viewer may have reviewed."""
    viewer = context["player"]
    moved = {game: lane["racer"] for lane in lanes if (game := lane["racer"].game) and game.moves}
    racers = [moved[game] for game in access.with_cards(viewer, list(moved))]
    reviews = selectors.coached([racer.game.pk for racer in racers])
    rows = [(racer.name, racer.game, reviews.get(racer.game.pk)) for racer in racers]
    return {"rows": rows, "player": viewer}
