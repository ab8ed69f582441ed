"""What races need to hear about games."""

from django.dispatch import receiver

from games.play.signals import game_finished
from games.races.results import settling


@receiver(game_finished)
def settle_race(game_id: int, **_: object) -> None:
    for race_id in settling.under_way().filter(racers__game=game_id).values_list("pk", flat=True):
        settling.settle(race_id)
