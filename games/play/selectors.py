"""Reads of games."""

from django.utils.translation import gettext_lazy

from games.live.refusal import NotFound
from games.play.models import Game

UNKNOWN = gettext_lazy("There is no game at this address.")


def games_by_key(keys: list[str]) -> dict[str, Game]:
    return Game.objects.select_related("deal", "player").in_bulk(keys, field_name="key")


def game_by_key(key: str) -> Game:
    if game := games_by_key([key]).get(key):
        return game
    raise NotFound(str(UNKNOWN))
