"""A player's games, when they delete their account or are cleared away."""

from django.db.models import PROTECT, Exists, OuterRef, QuerySet
from django.dispatch import receiver

from games.accounts.models import Player
from games.accounts.references import unreferenced
from games.accounts.signals import guests_clearing, player_deleting
from games.play import log, services
from games.play.models import Action, Deal, Game

_GAMES_A_DELETE = 500


@receiver(player_deleting)
def delete_own_games(player: Player, **_: object) -> None:
    _delete(player.games.all())
    for game in player.games.filter(status=Game.Status.PLAYING):
        services.resign(game)  # or rivals would wait for them until the deadline


@receiver(guests_clearing)
def delete_untouched_games(player_ids: list[int], **_: object) -> None:
    endings = [log.CODES["resign"], log.CODES["expire"]]
    moved = Exists(Action.objects.filter(game=OuterRef("pk")).exclude(code__in=endings))
    _delete(Game.objects.filter(~moved, player__in=player_ids))


def _delete(games: QuerySet[Game]) -> None:
    """With their deals, but leaving races and whatever else another player's results need."""
    spare = unreferenced(games.exclude(mode=Game.Mode.RACE), PROTECT).values_list("pk", "deal")
    # The lock keeps a last move from landing between the deletion of a log and of its game.
    while batch := dict(spare.select_for_update()[:_GAMES_A_DELETE]):
        Game.objects.filter(pk__in=batch).delete()
        unreferenced(Deal.objects.filter(pk__in=batch.values())).delete()
