"""A player's games, when they sign in, delete their account or are cleared away."""

import time

from django.db import connection, transaction
from django.db.models import PROTECT, Exists, OuterRef, QuerySet

from games.accounts.lifecycle.references import unreferenced
from games.accounts.models import Player
from games.play import log, services
from games.play.models import Action, Deal, Game

# A batch holds SQLite's write lock. Short ones, with rests between, let moves through.
_GAMES_A_DELETE = 50
_REST_SECONDS = 0.03


def move_games(guest: Player, player: Player) -> None:
    guest.games.update(player=player, brought=True)


def delete_own_games(player: Player) -> None:
    _delete(player.games.all())


def resign_kept_games(player: Player) -> None:
    for game in player.games.filter(status=Game.Status.PLAYING):
        services.resign(game)  # or rivals would wait for them until the deadline


def delete_untouched_games(player_ids: list[int]) -> None:
    endings = [log.CODES["resign"], log.CODES["expire"]]
    moved = Exists(Action.objects.filter(game=OuterRef("pk")).exclude(code__in=endings))
    _delete(Game.objects.filter(~moved, moves=0, player__in=player_ids))


def _delete(games: QuerySet[Game]) -> None:
    """With their deals, but leaving races and whatever else another player's results need."""
    spare = unreferenced(games.exclude(mode=Game.Mode.RACE), PROTECT).values_list("pk", "deal")
    while True:
        with transaction.atomic():
            # The lock keeps a last move from landing between the deletion of a log and of its game.
            batch = dict(spare.select_for_update()[:_GAMES_A_DELETE])
            Game.objects.filter(pk__in=batch).delete()
            unreferenced(Deal.objects.filter(pk__in=batch.values())).delete()
        if len(batch) < _GAMES_A_DELETE:
            return
        if not connection.in_atomic_block:
            time.sleep(_REST_SECONDS)
