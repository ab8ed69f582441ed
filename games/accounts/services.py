"""Changes to players."""

import msgspec
from django.core.exceptions import ValidationError
from django.db import IntegrityError, transaction

from games.accounts import names, selectors
from games.accounts.models import Player, User
from games.accounts.preferences import Preferences
from games.accounts.rooms import player_room
from games.accounts.signals import guest_merging
from games.live.hub import hub
from games.live.notes import Note
from games.live.refusal import Conflict, Refusal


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


def rename(player: Player, typed: str) -> None:
    """For a guest or a member. Raises a `Refusal` that says what is wrong with the name."""
    name = names.tidy(typed)
    if name == player.name:
        return
    try:
        names.validate(name)
    except ValidationError as error:
        raise Refusal(error.messages[0]) from None
    if selectors.is_taken(name, player):
        raise Conflict(names.TAKEN)
    try:
        with transaction.atomic():
            Player.objects.filter(pk=player.pk, deleted=False).update(name=name)
            User.objects.filter(player=player).update(username=name, folded_name=names.fold(name))
    except IntegrityError:
        raise Conflict(names.TAKEN) from None
    player.name = name


def save_preferences(player: Player, preferences: Preferences) -> None:
    stopped_watchers = player.watchable and not preferences.watchable
    player.choices = msgspec.to_builtins(preferences)
    player.watchable = player.choices.pop("watchable")
    player.save(update_fields=["choices", "watchable"])
    if stopped_watchers:
        hub.announce(Note(player_room(player.pk)))
