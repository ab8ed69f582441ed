"""Checks who holds each socket, and clears away idle guests and expired sessions."""

import time
from datetime import timedelta

from django.conf import settings
from django.contrib.sessions.models import Session
from django.db import transaction
from django.utils import timezone

from games.accounts import sockets
from games.accounts.lifecycle import deletion, steps, stragglers
from games.accounts.lifecycle.references import unreferenced
from games.accounts.models import Player
from games.live.sweeps import CHORES, every

GUESTS_A_SWEEP = 20  # on SQLite, moves wait for the whole batch
LOST_GUESTS_A_SWEEP = 2000
SESSIONS_A_SWEEP = 500
_REST_SECONDS = 0.1
_LOOK_AGAIN_AFTER = timedelta(days=90)


@every(seconds=4)
async def check_players_again() -> None:
    await sockets.close_lapsed()


@every(seconds=15)
def clear_idle_guests() -> None:
    """An open socket counts as a visit, since it reconnects at least once a day."""
    due = Player.objects.filter(kept_until__lt=timezone.now()).order_by("kept_until")
    if not due.exists():  # on SQLite even an empty transaction would hold up moves
        return
    for merged in due.exclude(merged_into=None).values_list("pk", flat=True)[:GUESTS_A_SWEEP]:
        stragglers.round_up(merged)
    with transaction.atomic():
        locked = due.select_for_update(skip_locked=True)
        batch = list(locked.values_list("pk", flat=True)[:GUESTS_A_SWEEP])
        with transaction.atomic():  # a rehearsal, so that a guest who stays loses nothing
            idle = _strip(batch)
            transaction.set_rollback(True)
        Player.objects.filter(pk__in=_strip(idle)).delete()
        Player.objects.filter(pk__in=batch).update(kept_until=timezone.now() + _LOOK_AGAIN_AFTER)


def _strip(player_ids: list[int]) -> list[int]:
    """Have each app drop what is not worth keeping, and give the guests who have nothing left."""
    steps.run(settings.CLEARING_STEPS, player_ids)
    return list(unreferenced(Player.objects.filter(pk__in=player_ids)).values_list("pk", flat=True))


@every(seconds=3600)
async def clear_lost_guests() -> None:
    await CHORES.run(delete_lost_guests)


def delete_lost_guests() -> None:
    """Their cookie has expired, so nobody can ever be them again."""
    last_chance = timezone.now() - timedelta(days=2, seconds=settings.SESSION_COOKIE_AGE)
    lost = Player.objects.filter(user=None, deleted=False, visited_at__lt=last_chance)
    for guest in lost[:LOST_GUESTS_A_SWEEP]:
        deletion.delete(guest)
        unreferenced(Player.objects.filter(pk=guest.pk)).delete()
        time.sleep(_REST_SECONDS)


@every(seconds=60)
def clear_expired_sessions() -> None:
    expired = Session.objects.filter(expire_date__lt=timezone.now())
    if keys := list(expired.values_list("pk", flat=True)[:SESSIONS_A_SWEEP]):
        expired.filter(pk__in=keys).delete()
