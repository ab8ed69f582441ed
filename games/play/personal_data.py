"""A player's games, when they download their data, delete their account or are cleared away."""

from typing import Any

from django.db.models import PROTECT, Exists, OuterRef, QuerySet
from django.dispatch import receiver

from games.accounts.models import Player
from games.accounts.references import unreferenced
from games.accounts.signals import data_requested, guests_clearing, player_deleting
from games.play import access, log, services
from games.play.models import Action, Deal, Game

_EXPORTED = (
    "mode", "suits", "status", "ranked", "undo_rule", "created_at", "played_at",
    "moves", "undos", "hints", "score", "runs", "clock_ms", "wall_ms",
)  # fmt: skip
_GAMES_A_DELETE = 500


@receiver(data_requested)
def list_games(player: Player, **_: object) -> dict[str, Any]:
    games = player.games.select_related("deal").order_by("created_at")
    return {"games": [_describe(player, game) for game in games.iterator()]}


def _describe(player: Player, game: Game) -> dict[str, Any]:
    facts = {"id": game.key} | {name: getattr(game, name) for name in _EXPORTED}
    if not game.deal.is_contested:  # even the moves give a deal away
        facts["actions"] = ", ".join(_in_words(logged) for logged in log.read(game.pk))
    if access.may_have_cards(player, game):
        facts |= {"deal_number": game.deal.number, "cards": game.deal.text}
    return facts


def _in_words(logged: log.Logged) -> str:
    action = logged.action
    words = action if isinstance(action, str) else " ".join(map(str, action))
    return f"{words} @{logged.clock_ms}"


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
    while batch := dict(spare[:_GAMES_A_DELETE]):
        Game.objects.filter(pk__in=batch).delete()
        unreferenced(Deal.objects.filter(pk__in=batch.values())).delete()
