"""Changes to players."""

import msgspec
from allauth.account.models import EmailAddress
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
def sign_in(user: User, guest: Player | None) -> Player:
    """Give the user a player, and keep the games that they played as a guest."""
    # Two sign-ins at once take turns here, and the second finds that the guest is gone.
    User.objects.select_for_update().get(pk=user.pk)
    if guest:
        guests = Player.objects.select_for_update().filter(user=None, deleted=False)
        guest = guests.filter(pk=guest.pk).first()
    player = Player.objects.filter(user=user).first()
    if player is None:
        player = guest or Player()
        player.user, player.name, player.kept_until = user, user.username, None
        player.save()
    elif guest and not guest.banned:  # a banned guest's results must not gain a clean name
        _merge(guest, player)
    return player


def _merge(guest: Player, player: Player) -> None:
    """The account's own preferences win, except that games which were private stay so."""
    player.choices = guest.choices | player.choices
    player.watchable &= guest.watchable
    player.save(update_fields=["choices", "watchable"])
    guest_merging.send(Player, guest=guest, player=player)
    reconnect_sockets(player)
    reconnect_sockets(guest)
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
        reconnect_sockets(player)


@transaction.atomic
def set_email(user: User, email: str) -> None:
    """allauth keeps a list of its own, where an old address could still reset the password."""
    EmailAddress.objects.filter(user=user).delete()
    user.email = email
    user.save(update_fields=["email"])


def set_banned(player: Player, banned: bool) -> None:
    player.banned = banned
    player.save(update_fields=["banned"])
    reconnect_sockets(player)


def reconnect_sockets(player: Player) -> None:
    """Close the player's sockets and their spectators'. Each is checked anew if it comes back."""
    hub.announce(Note(player_room(player.pk)))
