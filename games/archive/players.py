"""Adds a player's games to the download of their data."""

from games.accounts.models import Player
from games.archive.export import as_text


def own_data(player: Player) -> dict[str, object]:
    games = player.games.select_related("deal").order_by("created_at")
    return {"games": [as_text(player, game).splitlines() for game in games.iterator()]}
