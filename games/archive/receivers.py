"""Adds a player's games to the download of their data."""

from django.dispatch import receiver

from games.accounts.models import Player
from games.accounts.signals import data_requested
from games.archive.export import as_text


@receiver(data_requested)
def list_games(player: Player, **_: object) -> dict[str, object]:
    games = player.games.select_related("deal").order_by("created_at")
    return {"games": [as_text(player, game).splitlines() for game in games.iterator()]}
