"""Changes to players."""

from collections.abc import Collection

import msgspec
from allauth.account.models import EmailAddress
from django.conf import settings
from django.core.exceptions import ValidationError
from django.db import IntegrityError, transaction

from games.accounts import names, selectors
from games.accounts.lifecycle import steps
from games.accounts.models import Player, User
from games.accounts.preferences import Preferences
from games.accounts.rooms import player_room
from games.live.refusal import Conflict, Refusal
from games.live.rooms.hub import hub
from games.live.rooms.notes import Note


def lock(player_ids: Collection[int], *, skip_locked: bool = False) -> dict[int, Player]:
    """Hold players until the transaction ends. Rows that point at them can still be added."""
    players = Player.objects.filter(pk__in=player_ids).order_by("pk")
    locked = players.select_for_update(no_key=True, skip_locked=skip_locked)
    return {player.pk: player for player in locked}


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
        raise Conflict(str(names.TAKEN))
    try:
        with transaction.atomic():
            # The user first, as at a sign-in.
            User.objects.filter(player=player).update(username=name, folded_name=names.fold(name))
            Player.objects.filter(pk=player.pk, deleted=False).update(name=name)
            steps.run(settings.RENAMING_STEPS, player, name)
    except IntegrityError:
        raise Conflict(str(names.TAKEN)) from None
    player.name = name


def save_preferences(player: Player, preferences: Preferences) -> None:
    stopped_watchers = player.watchable and not preferences.watchable
    player.choices = msgspec.to_builtins(preferences)
    player.watchable = player.choices.pop("watchable")
    living = Player.objects.filter(pk=player.pk, deleted=False)
    living.update(choices=player.choices, watchable=player.watchable)
    if stopped_watchers:
        reconnect_sockets(player)


@transaction.atomic
def set_email(user: User, email: str) -> None:
    """allauth keeps a list of its own, where an old address could still reset the password."""
    EmailAddress.objects.filter(user=user).delete()
    user.email = email
    user.save(update_fields=["email"])


@transaction.atomic
def set_banned(player: Player, banned: bool) -> None:
    player.banned = banned
    player.save(update_fields=["banned"])
    steps.run(settings.LISTING_STEPS, player)
    reconnect_sockets(player)


def reconnect_sockets(player: Player) -> None:
    """Close the player's sockets and their spectators'. Each is checked anew if it comes back."""
    hub.announce(Note(player_room(player.pk)))
