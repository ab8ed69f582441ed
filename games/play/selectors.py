"""Reads of games."""

from games.live.refusal import NotFound
from games.play.models import Game


def game_by_key(key: str) -> Game:
    try:
        return Game.objects.select_related("deal", "player").get(key=key)
    except Game.DoesNotExist:
        raise NotFound("There is no game at this address.") from None
