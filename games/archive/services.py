"""What a player can do with a saved game."""

import msgspec
from django.utils import timezone
from django.utils.translation import gettext as _

from games.accounts.models import Player
from games.engine import state as engine
from games.engine.progress import progress
from games.engine.table import View, is_won, opening
from games.live.refusal import Conflict, Forbidden
from games.play import access, services
from games.play.models import Deal, Game


def practise(player: Player, deal: Deal, view: View) -> Game:
    """A new game from a table of a deal. It counts in no statistics or records."""
    if is_won(view):
        raise Conflict(_("Nothing is left to play in that position. Step back a little first."))
    cards = deal.cards
    return services.create_game(
        player,
        deal,
        practice=True,
        position=None if view == opening(cards) else msgspec.to_builtins(view),
        score=engine.start(cards, view=view).score,
        runs=len(view.runs),
        progress=progress(view),
    )


def give_up(player: Player | None, game: Game) -> None:
    if not access.owns(player, game):
        raise Forbidden(_("This is someone else’s game."))
    if game.starts_at and game.starts_at > timezone.now():
        raise Conflict(_("This game has not started yet."))
    services.resign(game)
