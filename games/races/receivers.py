"""What races need to hear about games."""

from django.dispatch import receiver

from games.play.signals import game_finished, run_completed
from games.races.results import settling
from games.races.terms import Format


@receiver(game_finished)
def settle_race(game_id: int, **_: object) -> None:
    for race_id in settling.under_way().filter(racers__game=game_id).values_list("pk", flat=True):
        settling.settle(race_id)


@receiver(run_completed)
def settle_first_run(game_id: int, **_: object) -> None:
    races = settling.under_way().filter(racers__game=game_id, format=Format.FIRST_RUN)
    for race_id in races.values_list("pk", flat=True):
        settling.settle(race_id)
