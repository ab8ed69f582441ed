"""Joining and leaving an event. Each round seats those who are in when it starts."""

from django.db import transaction
from django.db.models import QuerySet
from django.utils.translation import gettext as _
from django.utils.translation import gettext_noop

from games.accounts import names
from games.accounts import services as accounts
from games.accounts.models import Player
from games.events import access, locks
from games.events.models import MOST_ENTRANTS, Entrant, Event, Placing
from games.events.results.standings import standings_of
from games.live.refusal import Conflict, Forbidden
from games.live.throttle import Limit
from games.play import services as games
from games.play.models import Game
from games.races.lobby import seats

CHANGES = Limit(gettext_noop("Too many changes to an event."), 60, 10)


@transaction.atomic
def join(event_id: int, player: Player, name: str = "") -> None:
    """A guest may give a name, and may join again to change it. One who left gets their points."""
    accounts.lock([player.pk])  # before the event, as when they sign in or are deleted
    event = locks.lock(event_id)
    access.require_sight(player, event)
    own = list(event.entrants.filter(player=player))
    others = event.entrants.filter(status=Entrant.Status.IN).exclude(player=player)
    if event.ended_at:
        raise Conflict(_("This event has ended."), "over")
    if any(entrant.status == Entrant.Status.REMOVED for entrant in own):
        raise Forbidden(_("The host removed you from this event."))
    if others.count() >= MOST_ENTRANTS:
        full = _("This event is full: all %(count)s places are taken.") % {"count": MOST_ENTRANTS}
        raise Conflict(full, "full")
    if player.is_guest:
        _name_apart(event, player, names.tidy(name))
    if not own:
        event.entrants.create(player=player)
    elif all(entrant.status == Entrant.Status.LEFT for entrant in own):
        best = next((line.who for line in standings_of(event) if line.who in own), own[0])
        event.entrants.filter(pk=best.pk).update(status=Entrant.Status.IN)
    locks.save(event)


@transaction.atomic
def leave(event_id: int, player: Player) -> None:
    """Their points stay."""
    event = locks.lock(event_id)
    if not event.ended_at:
        own = event.entrants.filter(player=player, status=Entrant.Status.IN)
        take_out(event, own, Entrant.Status.LEFT)


@transaction.atomic
def remove(event_id: int, host: Player | None, entrant_id: int) -> None:
    """They go from the standings and the round under way, and cannot come back."""
    event = locks.lock(event_id)
    access.require_host(host, event)
    if event.ended_at:
        raise Conflict(_("This event has ended."), "over")
    entrant = event.entrants.filter(pk=entrant_id).exclude(player=host).first()
    if not entrant:
        raise Conflict(_("Nobody else here has that place."))
    take_out(event, event.entrants.filter(player=entrant.player_id), Entrant.Status.REMOVED)


def take_out(event: Event, entrants: QuerySet[Entrant], status: Entrant.Status) -> None:
    playing = list(Game.objects.filter(placing__entrant__in=entrants, status=Game.Status.PLAYING))
    unscored = Placing.objects.filter(entrant__in=entrants, round__number__gt=event.rounds_scored)
    racing = list(unscored.values_list("round__race", "game__player"))
    if entrants.update(status=status):
        locks.save(event)
    for game in playing:
        games.resign(game)
    if status == Entrant.Status.REMOVED:
        for race_id, player_id in racing:
            seats.strike_out(race_id, player_id)


def require_free_name(event: Event, player: Player, name: str) -> None:
    if names.fold(name) in _names_of_others(event, player):
        raise Conflict(_("Someone in your event has that name. Add an initial."), "name")


def _names_of_others(event: Event, player: Player) -> set[str]:
    others = event.entrants.exclude(player=player).exclude(status=Entrant.Status.REMOVED)
    return set(map(names.fold, others.values_list("player__name", flat=True)))


def _name_apart(event: Event, guest: Player, typed: str) -> None:
    """Two lines of the standings must not read alike."""
    if typed:
        require_free_name(event, guest, typed)
        accounts.rename(guest, typed)
    elif names.fold(guest.name) in (taken := _names_of_others(event, guest)):
        while names.fold(guest.name) in taken:
            guest.name = names.for_guest()
        guest.save(update_fields=["name"])
