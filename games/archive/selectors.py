"""Reads of saved games."""

from django.db.models import Q, QuerySet
from django.db.models.functions import Coalesce
from django.utils.translation import gettext as _

from games.accounts.models import Player
from games.archive.models import Review
from games.engine import state as engine
from games.engine.state import Action, State
from games.live.refusal import Conflict, Refusal
from games.play import access
from games.play.models import Game
from games.play.selectors import game_by_key
from games.play.stored import log


def unfinished_games(player: Player | None) -> QuerySet[Game]:
    last_touched = Coalesce("played_at", "created_at")
    return _games_of(player).filter(status=Game.Status.PLAYING).order_by(last_touched.desc(), "-pk")


def finished_games(player: Player | None, wanted: Q) -> QuerySet[Game]:
    return (
        _games_of(player).exclude(status=Game.Status.PLAYING).filter(wanted).order_by("-played_at")
    )


def replayable_game(viewer: Player | None, key: str) -> Game:
    """A game in play has no replay, which would show cards that an undo has turned down again."""
    game = game_by_key(key)
    access.require_table(viewer, game)
    if not game.is_over:
        raise Conflict(_("This game is still being played. Its replay comes when it is over."))
    return game


def open_game(viewer: Player | None, key: str) -> Game:
    """A game whose every card the viewer may have."""
    game = game_by_key(key)
    access.require_cards(viewer, game)
    return game


def position(game: Game, frame: int, *, alternative: bool = False) -> State:
    """The game at a frame of its replay, or of the winning line that its review found."""
    actions: list[Action] = [each.action for each in log.read(game.pk)]
    shared = 0
    if alternative:
        review = Review.objects.filter(game=game).first()
        if review is None or review.frame is None:
            raise Conflict(_("No review of this game has found a winning line."))
        shared = review.frame
        actions[shared:] = [log.ACTIONS[code] for code in review.line]
    if shared + frame > len(actions):
        raise Refusal(f"There is no frame {frame}. The last is {len(actions) - shared}.")
    return engine.fold(game.deal.cards, actions[: shared + frame], view=game.first_view)


def coached(game_ids: list[int]) -> dict[int, Review]:
    """The accuracy and luck of those games that have them, by the game's id."""
    reviews = Review.objects.filter(notes__isnull=False).only("accuracy", "luck")
    return reviews.in_bulk(game_ids)


def _games_of(player: Player | None) -> QuerySet[Game]:
    """An untouched solo deal counts as nothing, so it is in no list."""
    games = player.games.all() if player else Game.objects.none()
    return games.exclude(mode=Game.Mode.SOLO, moves=0).prefetch_related("deal")
