"""A player's races, as their profile shows them. Bots and recorded opponents never count."""

from dataclasses import dataclass

from django.db.models import Case, Count, F, Q, When

from games.accounts.models import Player
from games.play.models import Game
from games.races.models import Racer
from leaderboards import charts
from leaderboards.writing import short_date

_RACES_CHARTED = 50
_RIVALS_SHOWN = 6


@dataclass(frozen=True)
class HeadToHead:
    rival: Player
    ahead: int
    behind: int
    level: int


def head_to_head(player: Player, viewer: Player | None) -> list[HeadToHead]:
    """Against the viewer, if they have met, and then against the most frequent rivals."""
    seats = Racer.objects.filter(player=player, place__isnull=False)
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


def rating_chart(player: Player, suits: int) -> charts.Chart | None:
    # By way of the games, whose index is in the order of time.
    raced = player.games.exclude(status=Game.Status.PLAYING).filter(mode=Game.Mode.RACE)
    rated = raced.filter(suits=suits, racer__rating_after__isnull=False).order_by("-played_at")
    latest = rated.values_list("racer__race__ended_at", "racer__rating_after")[:_RACES_CHARTED]
    points = [
        charts.Point(short_date(moment), f"{short_date(moment)}: {rating}", rating)
        for moment, rating in sorted(latest)
        if moment and rating is not None
    ]
    if not points:
        return None
    values = [point.value for point in points]
    races = f"the last {len(values)} rated races" if len(values) > 1 else "one rated race"
    return charts.line_chart(
        f"Now {values[-1]}, with a peak of {max(values)} over {races}.", points
    )
