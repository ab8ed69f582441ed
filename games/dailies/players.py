"""A player's attempts, when they sign in, delete their account or download their data."""

from collections.abc import Collection

from django.db import transaction
from django.db.models import F

from games.accounts.models import Player
from games.accounts.services import lock
from games.dailies.models import Attempt
from games.play.models import Game


def move_attempts(guest: Player, player: Player) -> None:
    """Where the account has an attempt already, that stands, and the guest's becomes practice."""
    guests = Attempt.objects.filter(player=guest)
    second = guests.filter(daily__in=Attempt.objects.filter(player=player).values("daily"))
    Game.objects.filter(pk__in=second.values("game")).update(ranked=False, practice=True, ruling="")
    second.delete()
    guests.update(player=player, listed=player.is_listed)


@transaction.atomic
def forget(player: Player) -> None:
    lock([player.pk])
    forget_all([player.pk])


def forget_all(player_ids: Collection[int]) -> None:
    Attempt.objects.filter(player__in=player_ids).delete()


def own_data(player: Player) -> dict[str, object]:
    attempts = Attempt.objects.filter(player=player).order_by("daily__day", "daily__suits")
    about = {"day": F("daily__day"), "suits": F("daily__suits"), "game_key": F("game__key")}
    return {"dailies": list(attempts.values("points", **about))}
