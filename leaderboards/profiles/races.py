"""A player's races, as their profile shows them."""

from dataclasses import dataclass

from django.db.models import Case, Count, F, Q, Subquery, When
from django.utils.translation import ngettext

from games.accounts.models import Player
from games.play.models import Game
from games.races.models import Racer
from games.races.terms import Format
from games.ratings.models import Rating
from leaderboards import charts
from leaderboards.profiles.figures import finished_games

_RACES_CHARTED = 50
_RACES_COMPARED = 500
_RIVALS_SHOWN = 6


@dataclass(frozen=True)
class HeadToHead:
    rival: Player
    ahead: int
    behind: int
    level: int


def places(player: Player, suits: int) -> dict[str, int]:
    """How many races they have a place in, and how many of those are first, second and third."""
    placed = finished_games(player.pk).filter(suits=suits, practice=False, place__isnull=False)
    podium = {"first": 1, "second": 2, "third": 3}
    counts = {name: Count("pk", filter=Q(place=place)) for name, place in podium.items()}
    return placed.aggregate(races=Count("*"), **counts)


def head_to_head(player: Player, viewer: Player | None) -> list[HeadToHead]:
    """Against the viewer, if they have met, then the most frequent rivals. Only people count."""
    latest = player.racers.order_by("-pk").values("pk")[:_RACES_COMPARED]
    seats = Racer.objects.filter(pk__in=Subquery(latest), place__isnull=False)
    pairs = seats.annotate(rival=F("race__racers__player"), theirs=F("race__racers__place"))
    people = pairs.filter(rival__isnull=False).exclude(rival=player.pk)
    records = people.values_list("rival").annotate(
        met=Count("*"),
        ahead=Count("place", filter=Q(place__lt=F("theirs"))),
        behind=Count("place", filter=Q(place__gt=F("theirs"))),
    )
    viewer_first = Case(When(rival=viewer.pk if viewer else 0, then=0), default=1)
    rows = list(records.order_by(viewer_first, "-met", "rival")[:_RIVALS_SHOWN])
    rivals = Player.objects.in_bulk([row[0] for row in rows])
    return [
        HeadToHead(rivals[rival], ahead, behind, races - ahead - behind)
        for rival, races, ahead, behind in rows
        if rival in rivals
    ]


def ratings(player: Player, suits: int) -> list[tuple[Format, Rating]]:
    """The format that they race most comes first."""
    rows = player.ratings.filter(suits=suits).order_by("-races", "format")
    return [(Format(rating.format), rating) for rating in rows]


def rating_chart(player: Player, suits: int, format: str) -> charts.Chart | None:
    # By way of the games, whose index is in the order of time.
    raced = finished_games(player.pk).filter(mode=Game.Mode.RACE)
    rated = raced.filter(
        suits=suits, racer__rating_after__isnull=False, racer__race__format=format
    ).order_by("-played_at")
    latest = rated.values_list("racer__race__ended_at", "racer__rating_after")[:_RACES_CHARTED]
    points = [
        charts.Point(moment, rating) for moment, rating in sorted(latest) if moment and rating
    ]
    if not points:
        return None
    values = [point.value for point in points]
    summary = ngettext(
        "Now %(now)s, with a peak of %(peak)s over %(count)s rated race.",
        "Now %(now)s, with a peak of %(peak)s over the last %(count)s rated races.",
        len(values),
    ) % {"now": values[-1], "peak": max(values), "count": len(values)}
    return charts.line_chart(summary, points)
