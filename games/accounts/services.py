"""Changes to players."""

import msgspec
from django.db import transaction

from games.accounts.models import Player, User
from games.accounts.preferences import Preferences
from games.accounts.rooms import player_room
from games.accounts.signals import guest_merging
from games.live.hub import hub
from games.live.notes import Note


@transaction.atomic
def sign_in(user: User, guest: Player | None) -> None:
    """Give the user a player, and keep the games that they played as a guest."""
    player = Player.objects.filter(user=user).first()
    if player is None:
        player = guest or Player()
        player.user, player.name = user, user.username
        player.save()
    elif guest:
        guest_merging.send(Player, guest=guest, player=player)
        hub.announce(Note(player_room(player.pk)))
        hub.announce(Note(player_room(guest.pk)))
        guest.delete()


def save_preferences(player: Player, preferences: Preferences) -> None:
    stopped_watchers = player.watchable and not preferences.watchable
    player.choices = msgspec.to_builtins(preferences)
    player.watchable = player.choices.pop("watchable")
    player.save(update_fields=["choices", "watchable"])
    if stopped_watchers:
        hub.announce(Note(player_room(player.pk)))
