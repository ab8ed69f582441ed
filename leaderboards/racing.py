"""A player's races, as their profile shows them. Bots and recorded opponents never count."""

from dataclasses import dataclass

from django.db.models import Count, F, Q

from games.accounts.models import Player
from games.races.models import Entry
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
    theirs = F("race__entries__place")
    rows = (
        Entry.objects.filter(player=player, place__isnull=False)
        .values_list("race__entries__player")
        .annotate(
            met=Count("*"),
            ahead=Count("place", Q(place__lt=theirs)),
            behind=Count("place", Q(place__gt=theirs)),
        )
    )
    first = viewer and viewer.pk
    met = [row for row in rows if row[0] not in (None, player.pk)]
    met = sorted(met, key=lambda row: (row[0] != first, -row[1], row[0]))[:_RIVALS_SHOWN]
    rivals = Player.objects.in_bulk([row[0] for row in met])
    return [
        HeadToHead(rivals[rival], ahead, behind, races - ahead - behind)
        for rival, races, ahead, behind in met
        if rival in rivals
    ]


def rating_chart(player: Player, suits: int) -> charts.Chart | None:
    rated = Entry.objects.filter(player=player, race__suits=suits, rating_after__isnull=False)
    latest = rated.order_by("-race__ended_at")[:_RACES_CHARTED]
    points = [
        charts.Point(short_date(moment), f"{short_date(moment)}: {rating}", rating)
        for moment, rating in reversed(list(latest.values_list("race__ended_at", "rating_after")))
        if moment and rating is not None
    ]
    if not points:
        return None
    values = [point.value for point in points]
    races = f"the last {len(values)} rated races" if len(values) > 1 else "one rated race"
    return charts.line_chart(
        f"Now {values[-1]}, with a peak of {max(values)} over {races}.", points
    )
