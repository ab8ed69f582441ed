"""Deletes an account. Its Player row stays, without a name, for what it shares with rivals."""

from django.conf import settings
from django.contrib.admin.models import LogEntry
from django.contrib.contenttypes.models import ContentType
from django.db import transaction
from django.utils.translation import gettext as _

from games.accounts import names
from games.accounts.keys import new_key
from games.accounts.lifecycle import steps
from games.accounts.models import Player, User
from games.accounts.services import lock, reconnect_sockets
from games.live.refusal import Conflict


def delete(player: Player) -> None:
    """If this is cut short, the account is still there to be deleted again."""
    if is_last_administrator(player):
        raise Conflict(_("This is the last administrator. Make someone else one first."))
    steps.run(settings.LEAVING_STEPS, player)
    _close_account(player)
    player.refresh_from_db()


def is_last_administrator(player: Player) -> bool:
    administrators = User.objects.filter(is_superuser=True, is_staff=True, is_active=True)
    if not administrators.filter(player=player).exists():
        return False
    return not administrators.exclude(player=player).exists()


@transaction.atomic
def _close_account(player: Player) -> None:
    # The user first, as at a sign-in. Two deletions take turns here, and the second finds no work.
    users = User.objects.filter(pk=player.user_id or 0)
    list(users.select_for_update())
    player = lock([player.pk])[player.pk]
    if player.deleted:
        return
    steps.run(settings.DELETION_STEPS, player)
    User.objects.filter(player=player).delete()
    kind = ContentType.objects.get_for_model(Player)
    LogEntry.objects.filter(content_type=kind, object_id=str(player.pk)).delete()
    player.user, player.name, player.deleted, player.kept_until = None, names.DELETED, True, None
    player.choices, player.watchable = {}, False
    player.key = new_key()  # an old link to the profile would say whose results these were
    player.save()
    reconnect_sockets(player)
