"""Which games are being played now."""

from datetime import timedelta

from django.db.models import Case, QuerySet, When
from django.utils import timezone

from games.play.models import Game
from games.watch.audience import audience

LIVE_FOR = timedelta(minutes=2)
"""After its last action."""

_MOST_WATCHED = 50


def live_games(limit: int) -> list[Game]:
    """Solo games whose table anyone may watch: the most watched first, then the furthest along."""
    watched = audience.counts.most_common(_MOST_WATCHED)
    spectators = Case(*(When(pk=pk, then=count) for pk, count in watched), default=0)
    order = ("-spectators", "practice", "-progress", "pk")
    return _first(limit, _live(Game.Mode.SOLO).annotate(spectators=spectators).order_by(*order))


def live_dailies(limit: int) -> list[Game]:
    """Attempts at a daily deal, of which others may see only the progress."""
    return _first(limit, _live(Game.Mode.DAILY).order_by("-progress", "pk"))


def _live(mode: Game.Mode) -> QuerySet[Game]:
    return Game.objects.filter(
        status=Game.Status.PLAYING,
        played_at__gt=timezone.now() - LIVE_FOR,
        mode=mode,
        player__watchable=True,
        player__banned=False,
    )


def _first(limit: int, games: QuerySet[Game]) -> list[Game]:
    return list(games.select_related("player", "deal")[:limit])
