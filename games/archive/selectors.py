"""Reads of saved games."""

from games.accounts.models import Player
from games.live.refusal import Conflict
from games.play import access
from games.play.models import Game
from games.play.selectors import game_by_key


def replayable_game(viewer: Player | None, key: str) -> Game:
    """A game in play has no replay, which would show cards that an undo has turned down again."""
    game = game_by_key(key)
    access.require_table(viewer, game)
    if not game.is_over:
        raise Conflict("This game is still being played. Its replay comes when it is over.")
    return game


def open_game(viewer: Player | None, key: str) -> Game:
    """A game whose every card the viewer may have."""
    game = game_by_key(key)
    access.require_cards(viewer, game)
    return game
