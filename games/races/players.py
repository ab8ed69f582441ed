"""A player's seats and ratings, when they sign in, are banned or deleted, or take their data."""

from datetime import timedelta

from django.db import transaction
from django.db.models import Q, QuerySet
from django.utils import timezone

from games.accounts.models import Player
from games.races import locks
from games.races.lobby import seats
from games.races.models import Race, Racer
from games.races.results import settling

_PAGES_STAY_OPEN = timedelta(days=1)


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


def show_name(player: Player, name: str) -> None:
    open_races = Race.objects.filter(ended_at=None, racers__player=player)
    transaction.on_commit(lambda: locks.show_again(open_races))


def turn_out_if_banned(player: Player) -> None:
    if player.banned:
        _turn_out(player)


def forget(player: Player) -> None:
    """Their places stay, since those are their rivals' results too."""
    _turn_out(player)  # first, so that a rival is rated against their true rating
    player.ratings.all().delete()
    locks.show_again(_showing(player))


def _turn_out(player: Player) -> None:
    """Out of every lobby and queue, and resigned from every race."""
    player.seeks.all().delete()
    locks.lock_with_rematches(_showing(player))
    open_races = player.racers.filter(race__ended_at=None).values_list("race", flat=True)
    for race_id in sorted(set(open_races)):
        seats.leave(race_id, player)
        settling.settle(race_id)


def _showing(player: Player) -> QuerySet[Race]:
    """The races whose pages may be open now, with this player or a recording of theirs."""
    recent = Q(race__created_at__gt=timezone.now() - _PAGES_STAY_OPEN)
    racers = Racer.objects.filter(recent | Q(race__ended_at=None)).values_list("race", flat=True)
    ids = {*racers.filter(player=player), *racers.filter(source__player=player)}
    return Race.objects.filter(pk__in=ids)


def own_data(player: Player) -> dict[str, object]:
    about_race = ("race__key", "race__kind", "race__suits", "race__format", "race__starts_at")
    results = ("game__key", "place", "rating_before", "rating_after")
    return {
        "races": list(player.racers.values(*about_race, *results)),
        "ratings": list(player.ratings.values("suits", "format", "mu", "sigma", "races", "rivals")),
    }
