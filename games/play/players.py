"""A player's games, when they sign in, delete their account or are cleared away."""

import time
from datetime import timedelta

from django.db import connection, transaction
from django.db.models import PROTECT, Exists, OuterRef, QuerySet
from django.utils import timezone

from games.accounts.lifecycle.references import among, delete_quickly, unreferenced
from games.accounts.models import Player
from games.live.turns import resting
from games.play import services
from games.play.models import Action, Deal, Game
from games.play.stored import log

# A batch holds SQLite's write lock. Short ones, with rests between, let moves through.
_GAMES_A_DELETE = 500
_ROWS_A_DELETE = 20_000
_REST_SECONDS = 0.025
_UNTOUCHED_KEPT_FOR = timedelta(days=7)


def move_games(guest: Player, player: Player) -> None:
    guest.games.update(player=player, brought=True)


def delete_own_games(player: Player) -> None:
    _delete(player.games.all())


def resign_kept_games(player: Player) -> None:
    for game in player.games.filter(status=Game.Status.PLAYING):
        services.resign(game)  # or rivals would wait for them until the deadline


def delete_untouched_games(player_ids: list[int]) -> None:
    _delete(_untouched().filter(player__in=player_ids))


def delete_untouched_solo_games() -> None:
    """No list shows them, so after some days nobody can be waiting to play one."""
    since = timezone.now() - _UNTOUCHED_KEPT_FOR
    old = _untouched().filter(mode=Game.Mode.SOLO, created_at__lt=since)
    if old.exists():  # on SQLite even an empty transaction would hold up moves
        _delete(old)


def _untouched() -> QuerySet[Game]:
    endings = [log.CODES["resign"], log.CODES["expire"]]
    moved = Exists(Action.objects.filter(game=OuterRef("pk")).exclude(code__in=endings))
    return Game.objects.filter(~moved, moves=0)  # the summary may lag behind the log


def _delete(games: QuerySet[Game]) -> None:
    """With their deals, but leaving races and whatever else another player's results need."""
    spare = unreferenced(games.exclude(mode=Game.Mode.RACE), PROTECT)
    while _delete_batch(spare):
        if not connection.in_atomic_block:
            with resting():
                time.sleep(_REST_SECONDS)


@transaction.atomic
def _delete_batch(games: QuerySet[Game]) -> bool:
    """True if there may be more."""
    # The lock keeps a last move from landing between the deletion of a log and of its game.
    found = games.select_for_update().values_list("pk", "deal", "packed", "seq")[:_GAMES_A_DELETE]
    batch, rows = {}, 0
    for pk, deal, packed, seq in found:
        if rows < _ROWS_A_DELETE:
            batch[pk] = deal
            rows += 1 if packed else seq
    delete_quickly(Game.objects.filter(pk__in=among(batch)))
    delete_quickly(unreferenced(Deal.objects.filter(pk__in=among(batch.values()))))
    return len(batch) == _GAMES_A_DELETE or rows >= _ROWS_A_DELETE
