"""Scores a round the moment that its race is settled. A sweep does it if this is lost."""

from django.dispatch import receiver

from games.events import rounds
from games.races.signals import race_settled


@receiver(race_settled)
def score_round(race_id: int, **_: object) -> None:
    for event_id in rounds.under_way().filter(race=race_id).values_list("event", flat=True):
        rounds.score(event_id)
