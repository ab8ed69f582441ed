"""What happens before the start: seats, ready marks, the host and the terms."""

from typing import Any

from django.db import transaction
from django.utils.translation import gettext as _
from django.utils.translation import gettext_noop

from games.accounts import names
from games.accounts import services as accounts
from games.accounts.models import Player
from games.live.refusal import Conflict, Forbidden
from games.live.throttle import Limit
from games.play import services as games
from games.play.models import Game
from games.races import locks
from games.races.lobby.codes import CODE_LENGTH, save_with_code
from games.races.models import Race
from games.races.terms import Terms

NEW_RACES = Limit(gettext_noop("Too many new races."), 30, 60)
CHANGES = Limit(gettext_noop("Too many changes in the lobby."), 30, 10)


@transaction.atomic
def create(host: Player, terms: Terms, **fields: Any) -> Race:
    """A lobby with its host seated. `fields` are the race's own, such as `listed`."""
    race = Race(host=host, **fields)
    race.terms = terms
    save_with_code(race, CODE_LENGTH)
    race.racers.create(player=host)
    return race


@transaction.atomic
def join(race_id: int, player: Player) -> None:
    """Does nothing for a player who has a seat."""
    race = locks.lock(race_id)
    if race.racers.filter(player=player).exists():
        return
    require_lobby(race)
    if race.barred.contains(player):
        raise Forbidden(_("The host removed you from this race."))
    if race.racers.count() >= race.most_racers:
        full = _("This race is full: all %(count)s seats are taken.")
        raise Conflict(full % {"count": race.most_racers}, "full")
    race.racers.create(player=player)
    if race.kind == Race.Kind.FRIENDS:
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
    locks.show_again(Race.objects.filter(rematch=race))
    for game in player.games.filter(racer__race=race):
        games.resign(game)


@transaction.atomic
def set_ready(race_id: int, player: Player, ready: bool) -> None:
    race = locks.lock(race_id)
    require_lobby(race)
    if not race.racers.filter(player=player).update(ready=ready):
        raise Forbidden(_("You have no seat in this race."))
    locks.save(race)


def remove(race_id: int, host: Player, seat: int) -> None:
    with transaction.atomic():
        race = locks.lock(race_id)
        require_host(race, host)
        require_lobby(race)
        racer = race.racers.exclude(player=host).filter(pk=seat).first()
        if not (racer and racer.player):
            raise Conflict(_("Nobody else has that seat."))
        race.barred.add(racer.player)
        racer.delete()
        locks.save(race)
    locks.show_again(Race.objects.filter(rematch=race))


@transaction.atomic
def set_terms(race_id: int, host: Player | None, terms: Terms, *, listed: bool) -> None:
    """Ready marks were given for the old terms, so they are taken back."""
    race = locks.lock(race_id)
    require_host(race, host)
    require_lobby(race)
    race.terms, race.listed = terms, listed
    race.racers.update(ready=False)
    locks.save(race)


@transaction.atomic
def strike_out(race_id: int, player_id: int) -> None:
    """Take a racer whose game is over out of a race that is still on, as if they had never come."""
    race = locks.lock(race_id)
    if race.phase != "over":
        Game.objects.filter(racer__race=race, player=player_id).update(
            practice=True, place=None, out_of=None
        )
        race.racers.filter(player=player_id).delete()
        locks.save(race)


@transaction.atomic
def hand_over(race_id: int, absent_id: int | None, heir_id: int) -> None:
    """Several workers may notice an absent host at once. The first one decides."""
    unchanged = Race.objects.filter(
        pk=race_id, kind=Race.Kind.FRIENDS, starts_at=None, host=absent_id
    )
    race = unchanged.select_for_update().first()
    if race and race.racers.filter(player=heir_id).exists():
        race.host_id = heir_id
        locks.save(race)


@transaction.atomic
def rename(race_id: int, guest: Player, typed: str) -> None:
    """Guests elsewhere may share a name, but not two in one race."""
    accounts.lock([guest.pk])
    race = locks.lock(race_id)
    others = race.racers.exclude(player=guest).exclude(player=None)
    if names.fold(typed) in map(names.fold, others.values_list("player__name", flat=True)):
        raise Conflict(_("Someone in this race has that name."))
    accounts.rename(guest, typed)


def require_host(race: Race, player: Player | None) -> None:
    if player is None or race.host_id != player.pk:
        raise Forbidden(_("Only the host can do that."))


def require_lobby(race: Race) -> None:
    if race.phase == "over":
        raise Conflict(_("This race has started and is already over."), "over")
    if race.phase != "lobby":
        raise Conflict(_("This race has already started."), "started")
