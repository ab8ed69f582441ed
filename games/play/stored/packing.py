"""Turns the rows of finished games' logs into one row each, an eighth of their size."""

from datetime import timedelta
from itertools import accumulate

from django.db import transaction
from django.utils import timezone

from games.play.models import Action, Game, PackedLog
from games.play.stored import log

# On SQLite moves wait for a batch, so it is bounded in rows as well as in games.
GAMES_A_BATCH = 40
_ROWS_A_BATCH = 4000
_SETTLED_AFTER = timedelta(seconds=30)  # until then its last rows are in demand


def pack_some() -> int:
    """Pack one batch in one commit, and say how many games that was."""
    due = Game.objects.filter(packed=None, played_at__lt=timezone.now() - _SETTLED_AFTER)
    due = due.exclude(status=Game.Status.PLAYING).order_by("played_at")
    if not due.exists():  # on SQLite even an empty transaction would hold up moves
        return 0
    with transaction.atomic():
        locked = due.select_for_update(skip_locked=True, no_key=True)
        sizes = dict(locked.values_list("pk", "seq")[:GAMES_A_BATCH])
        before = accumulate(sizes.values(), initial=0)
        batch = [pk for pk, rows in zip(sizes, before, strict=False) if rows < _ROWS_A_BATCH]
        PackedLog.objects.bulk_create(
            PackedLog(game_id=pk, data=log.pack(rows)) for pk, rows in log.rows_of(batch).items()
        )
        Action.objects.filter(game__in=batch).delete()
        Game.objects.filter(pk__in=batch).update(packed=True)
    return len(batch)
