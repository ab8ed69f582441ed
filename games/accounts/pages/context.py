"""Gives every template the player and their preferences."""

from django.http import HttpRequest

from games.accounts.identity import current_player
from games.accounts.models import preferences_of


def player(request: HttpRequest) -> dict[str, object]:
    # An error page can be rendered before the session middleware has run.
    player = current_player(request) if hasattr(request, "session") else None
    return {"player": player, "preferences": preferences_of(player)}
