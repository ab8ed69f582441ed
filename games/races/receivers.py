"""What races need to hear from the apps below."""

from django.dispatch import receiver

from games.play.signals import game_finished
from games.races.models import Racer
from games.races.results import settling


@receiver(game_finished)
def settle_race(game_id: int, **_: object) -> None:
    for race_id in Racer.objects.filter(game=game_id).values_list("race", flat=True):
        settling.settle(race_id)
