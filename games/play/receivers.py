"""Keeps a guest's games when they sign in."""

from django.dispatch import receiver

from games.accounts.models import Player
from games.accounts.signals import guest_merging


@receiver(guest_merging)
def move_games(guest: Player, player: Player, **_: object) -> None:
    guest.games.update(player=player)
