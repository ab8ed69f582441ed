"""What a player can do with a saved game."""

from django.db import transaction
from django.utils import timezone

from games.accounts.models import Player
from games.engine.state import State
from games.engine.table import is_won
from games.live.refusal import Conflict, Forbidden
from games.play import access, services
from games.play.clock import now_ms
from games.play.models import Game


@transaction.atomic
def practise(player: Player, original: Game, position: State) -> Game:
    """A new game at a position of the original's deal. It counts in no statistics or records."""
    if is_won(position.view):
        raise Conflict("Nothing is left to play in that position. Step back a little first.")
    game = services.create_game(player, original.deal, practice=True)
    now = now_ms()
    services.record(game, [(move, now) for move in position.line])
    return game


def give_up(player: Player | None, game: Game) -> None:
    if not access.owns(player, game):
        raise Forbidden("This is someone else’s game.")
    if game.starts_at and game.starts_at > timezone.now():
        raise Conflict("This game has not started yet.")
    services.resign(game)
