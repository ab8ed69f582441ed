"""Who may see what. Every page and socket asks here.

Seeing a deal played gives its hidden cards away for as long as the deal is in play, so the rules
follow the deal, and nothing that a player does with their own game unlocks a sealed one.
"""

from enum import IntEnum

from games.accounts.models import Player
from games.live.refusal import Forbidden
from games.play.models import Game


class Sight(IntEnum):
    NOTHING = 0
    PROGRESS = 1
    """Numbers alone."""
    TABLE = 2
    """The face-up cards: live, and in a replay."""


def owns(viewer: Player | None, game: Game) -> bool:
    return viewer is not None and viewer.pk == game.player_id


def sight(viewer: Player | None, game: Game) -> Sight:
    if owns(viewer, game):
        return Sight.TABLE
    if game.mode == Game.Mode.SOLO:
        return Sight.TABLE if game.player.watchable else Sight.NOTHING
    if game.deal.is_contested and (game.deal.sealed or _still_playing(viewer, game)):
        return Sight.PROGRESS
    return Sight.TABLE


def may_have_cards(viewer: Player | None, game: Game) -> bool:
    """The whole deal, and all that needs it: export, review, a practice copy or a challenge."""
    return game.is_over and not game.deal.is_contested and sight(viewer, game) == Sight.TABLE


def may_ask_solver(viewer: Player | None, game: Game) -> bool:
    return owns(viewer, game) and game.mode == Game.Mode.SOLO and not game.deal.is_contested


def require_table(viewer: Player | None, game: Game) -> None:
    match sight(viewer, game):
        case Sight.NOTHING:
            raise Forbidden("This player has turned watching off.")
        case Sight.PROGRESS:
            raise Forbidden("Other players’ tables stay hidden while this deal is in play.")


def require_cards(viewer: Player | None, game: Game) -> None:
    require_table(viewer, game)
    if not may_have_cards(viewer, game):
        raise Forbidden("The cards stay secret until nobody is playing this deal any more.")


def _still_playing(viewer: Player | None, game: Game) -> bool:
    own_games = Game.objects.filter(deal=game.deal_id, status=Game.Status.PLAYING)
    return viewer is not None and own_games.filter(player=viewer).exists()
