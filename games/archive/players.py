"""Adds a player's games to the download of their data."""

from collections.abc import Iterator
from itertools import batched

from games.accounts.lifecycle.references import among
from games.accounts.models import Player
from games.archive import export
from games.play.models import Game
from games.play.stored import log

_GAMES_A_PIECE = 200


def own_data(player: Player) -> dict[str, object]:
    return {"games": _exports(player)}


def _exports(player: Player) -> Iterator[list[list[str]]]:
    ids = list(player.games.order_by("created_at").values_list("pk", flat=True))
    for batch in batched(ids, _GAMES_A_PIECE, strict=False):
        games = list(
            Game.objects.filter(pk__in=among(batch)).select_related("deal").order_by("created_at")
        )
        codes = log.codes_of(batch)
        for game in games:
            game.player = player
        yield [export.lines(player, game, codes.get(game.pk, ())) for game in games]
