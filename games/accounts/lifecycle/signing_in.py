"""Gives a user a player, and brings into the account what they played as a guest.

Another tab may be making a game for the guest just then. So the guest's row outlives the sign-in by
some minutes, pointing at the account, and whatever lands on it late is brought over too.
"""

from datetime import timedelta

from django.conf import settings
from django.db import transaction
from django.utils import timezone

from games.accounts.lifecycle import steps
from games.accounts.models import Player, User
from games.accounts.services import lock, reconnect_sockets

_LONGEST_REQUEST = timedelta(minutes=10)


@transaction.atomic
def sign_in(user: User, guest: Player | None) -> Player:
    # Two sign-ins at once take turns here, and the second finds that the guest is gone.
    User.objects.select_for_update().get(pk=user.pk)
    own = Player.objects.filter(user=user).first()
    locked = lock([each.pk for each in (own, guest) if each])
    guest = locked.get(guest.pk) if guest else None
    if guest and not guest.is_guest:
        guest = None
    if own is None:
        player = guest or Player()
        player.user, player.name, player.kept_until = user, user.username, None
        player.save()
        steps.run(settings.LISTING_STEPS, player)
        return player
    player = locked[own.pk]
    if guest and not guest.banned:  # a banned guest's results must not gain a clean name
        _merge(guest, player)
    return player


def _merge(guest: Player, player: Player) -> None:
    """The account's own preferences win, except that games which were private stay so."""
    player.choices = guest.choices | player.choices
    player.watchable &= guest.watchable
    player.save(update_fields=["choices", "watchable"])
    guest.merged_into, guest.deleted = player, True
    guest.kept_until = timezone.now() + _LONGEST_REQUEST
    guest.save(update_fields=["merged_into", "deleted", "kept_until"])
    steps.run(settings.SIGN_IN_STEPS, guest, player)
    reconnect_sockets(player)
    reconnect_sockets(guest)
