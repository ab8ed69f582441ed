"""What happens before the start: seats, ready marks, the host and the terms."""

from typing import Any

from django.db import IntegrityError, transaction

from games.accounts.models import Player
from games.live.refusal import Conflict, Forbidden
from games.live.throttle import Limit
from games.play import services as games
from games.races import locks
from games.races.lobby.codes import new_code
from games.races.models import MOST_RACERS, Race

NEW_RACES = Limit("new races", 30, 60)
CHANGES = Limit("changes in the lobby", 30, 10)


def create(host: Player, **terms: Any) -> Race:
    """A lobby with its host seated. `terms` are fields of Race."""
    while True:
        code = new_code()
        try:
            with transaction.atomic():
                race = Race.objects.create(host=host, code=code, **terms)
                race.racers.create(player=host)
                return race
        except IntegrityError:
            if not Race.objects.filter(code=code).exists():
                raise


@transaction.atomic
def join(race_id: int, player: Player) -> None:
    """Does nothing for a player who has a seat."""
    race = locks.lock(race_id)
    if race.racers.filter(player=player).exists():
        return
    require_lobby(race)
    if race.barred.contains(player):
        raise Forbidden("The host removed you from this race.")
    if race.racers.count() >= MOST_RACERS:
        raise Conflict(f"This race is full: all {MOST_RACERS} seats are taken.", "full")
    race.racers.create(player=player)
    race.host_id = race.host_id or player.pk
    locks.save(race)


def leave(race_id: int, player: Player) -> None:
    """Give up a seat or, after the start, resign."""
    with transaction.atomic():
        race = locks.lock(race_id)
        if race.phase == "lobby":
            race.racers.filter(player=player).delete()
            if race.host_id == player.pk:
                race.host_id = race.racers.values_list("player", flat=True).first()
            locks.save(race)
            return
    for game in player.games.filter(racer__race=race):
        games.resign(game)


@transaction.atomic
def set_ready(race_id: int, player: Player, ready: bool) -> None:
    race = locks.lock(race_id)
    require_lobby(race)
    if not race.racers.filter(player=player).update(ready=ready):
        raise Forbidden("You have no seat in this race.")
    locks.save(race)


@transaction.atomic
def remove(race_id: int, host: Player, seat: int) -> None:
    race = locks.lock(race_id)
    require_host(race, host, "remove someone")
    require_lobby(race)
    racer = race.racers.exclude(player=host).filter(pk=seat).first()
    if not (racer and racer.player):
        raise Conflict("Nobody else has that seat.")
    race.barred.add(racer.player)
    racer.delete()
    locks.save(race)


@transaction.atomic
def set_terms(race_id: int, host: Player | None, **terms: Any) -> None:
    """Ready marks were given for the old terms, so they are taken back."""
    race = locks.lock(race_id)
    require_host(race, host, "change the rules")
    require_lobby(race)
    for name, value in terms.items():
        setattr(race, name, value)
    race.racers.update(ready=False)
    locks.save(race)


@transaction.atomic
def hand_over(race_id: int, absent_id: int | None, heir_id: int) -> None:
    """Several workers may notice an absent host at once. The first one decides."""
    unchanged = Race.objects.filter(pk=race_id, starts_at=None, host=absent_id)
    race = unchanged.select_for_update().first()
    if race and race.racers.filter(player=heir_id).exists():
        race.host_id = heir_id
        locks.save(race)


@transaction.atomic
def show_new_name(race_id: int, player: Player) -> None:
    race = locks.lock(race_id)
    if race.racers.filter(player=player).exists():
        locks.save(race)


def require_host(race: Race, player: Player | None, deed: str) -> None:
    if player is None or race.host_id != player.pk:
        raise Forbidden(f"Only the host can {deed}.")


def require_lobby(race: Race) -> None:
    if race.phase == "over":
        raise Conflict("This race has started and is already over.", "over")
    if race.phase != "lobby":
        raise Conflict("This race has already started.", "started")
