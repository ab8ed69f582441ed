"""What there is to watch while nobody is playing."""

from django.db.models import Subquery
from django.urls import reverse
from django.utils.translation import gettext as _
from msgspec import Struct

from games.play import access
from games.play.models import Game
from games.play.outcome import WON
from games.watch import exhibitions

SHOWN = 3

# Only the newest games are looked through, so that this needs no index of its own.
_NEWEST_GAMES = 2000
_MOST_ACTIONS = 1000


class Replay(Struct, frozen=True):
    page: str
    frames: str
    name: str
    suits: int
    by_solver: bool


def recent_wins() -> list[Game]:
    """Solo wins that anyone may replay, the newest first."""
    newest = Game.objects.order_by("-pk").values("pk")[:_NEWEST_GAMES]
    games = Game.objects.filter(
        WON,
        pk__in=Subquery(newest),
        mode=Game.Mode.SOLO,
        practice=False,
        seq__lte=_MOST_ACTIONS,
        player__watchable=True,
        player__banned=False,
        player__deleted=False,
    )
    found = games.select_related("player", "deal").order_by("-played_at")[:SHOWN]
    return [game for game in found if access.sight(None, game) == access.Sight.TABLE]


def programme(wins: list[Game]) -> list[Replay]:
    """These wins, and then the solver's, in the reader's language."""
    by_people = [
        Replay(
            page=reverse("replay", args=[game.key]),
            frames=reverse("frames", args=[game.key]),
            name=game.player.shown_name,
            suits=game.suits,
            by_solver=False,
        )
        for game in wins
    ]
    by_solver = [
        Replay(
            page=reverse("tv", query={"solver": suits}),
            frames=reverse("exhibition", args=[suits]),
            name=_("The solver"),
            suits=suits,
            by_solver=True,
        )
        for suits in exhibitions.BY_SUITS
    ]
    return [*by_people, *by_solver][:SHOWN]
