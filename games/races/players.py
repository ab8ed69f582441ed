"""A player's seats and ratings, when they sign in, delete their account or download their data."""

from games.accounts.models import Player
from games.races import locks
from games.races.lobby import seats


def move_seats(guest: Player, player: Player) -> None:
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


def forget(player: Player) -> None:
    """Their places stay, since those are their rivals' results too."""
    for race_id in sorted(player.racers.filter(game=None).values_list("race", flat=True)):
        seats.leave(race_id, player)
    player.seeks.all().delete()
    player.ratings.all().delete()


def own_data(player: Player) -> dict[str, object]:
    about_race = ("race__key", "race__kind", "race__suits", "race__starts_at")
    results = ("game__key", "place", "rating_before", "rating_after")
    return {
        "races": list(player.racers.values(*about_race, *results)),
        "ratings": list(player.ratings.values("suits", "mu", "sigma", "races")),
    }
