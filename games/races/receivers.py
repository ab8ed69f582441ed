"""What races need to hear from the apps below."""

from django.dispatch import receiver

from games.accounts.models import Player
from games.accounts.signals import data_requested, guest_merging, player_deleting
from games.play.signals import game_finished
from games.races import locks
from games.races.lobby import seats
from games.races.models import Racer
from games.races.results import settling


@receiver(game_finished)
def settle_race(game_id: int, **_: object) -> None:
    for race_id in Racer.objects.filter(game=game_id).values_list("race", flat=True):
        settling.settle(race_id)


@receiver(guest_merging)
def move_seats(guest: Player, player: Player, **_: object) -> None:
    """Two seats in one lobby become one. After the start each has a game, so both are kept."""
    for race_id in sorted(set(guest.racers.values_list("race", flat=True))):
        race = locks.lock(race_id)
        own = race.racers.filter(player=guest)
        if race.phase == "lobby" and race.racers.filter(player=player).exists():
            own.delete()
        own.update(player=player)
        if race.host_id == guest.pk:
            race.host_id = player.pk
        locks.save(race)
    player.barred_from.add(*guest.barred_from.all())


@receiver(player_deleting)
def forget_player(player: Player, **_: object) -> None:
    """Their places stay, since those are their rivals' results too."""
    for race_id in sorted(player.racers.filter(game=None).values_list("race", flat=True)):
        seats.leave(race_id, player)
    player.seeks.all().delete()
    player.ratings.all().delete()


@receiver(data_requested)
def hand_out_data(player: Player, **_: object) -> dict[str, object]:
    about_race = ("race__key", "race__kind", "race__suits", "race__starts_at")
    results = ("game__key", "place", "rating_before", "rating_after")
    return {
        "races": list(player.racers.values(*about_race, *results)),
        "ratings": list(player.ratings.values("suits", "mu", "sigma", "races")),
    }
