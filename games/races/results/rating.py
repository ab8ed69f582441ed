"""Which rated races change ratings."""

from collections.abc import Sequence
from datetime import timedelta

from django.db.models import Count, F, Q, Sum
from django.utils import timezone

from games.races.models import Race, Racer
from games.ratings import services as ratings

LONGEST_LEAD = 3
LEAD_LASTS = timedelta(days=90)


def rate(race: Race, racers: Sequence[Racer]) -> None:
    """Note the changes on two placed racers, unless the winner has fed on this rival enough."""
    winner, loser = sorted(racers, key=lambda racer: racer.place or 0)
    assert winner.player_id
    assert loser.player_id
    meetings = Racer.objects.filter(
        player=winner.player_id,
        rating_after__isnull=False,
        race__suits=race.suits,
        race__format=race.format,
        race__racers__player=loser.player_id,
    )
    recent = Q(race__ended_at__gt=timezone.now() - LEAD_LASTS)
    past = meetings.aggregate(
        count=Count("pk"),
        lead=Sum(F("race__racers__place") - F("place"), filter=recent, default=0),
    )
    if winner.place != loser.place and past["lead"] >= LONGEST_LEAD:
        return
    places = {winner.player_id: winner.place or 0, loser.player_id: loser.place or 0}
    changes = ratings.rate(race.terms.pool, places, first_meeting=not past["count"])
    winner.rating_before, winner.rating_after = changes[winner.player_id]
    loser.rating_before, loser.rating_after = changes[loser.player_id]
