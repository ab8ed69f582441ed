"""A player's events and clubs, when they sign in, are banned, are deleted or download their data.

Their lines in the standings always stay, since those are their rivals' results too.
"""

from django.db import transaction
from django.db.models import Q, QuerySet

from games.accounts.models import Player
from games.events import entrants, locks, rounds
from games.events.clubs import members
from games.events.models import Entrant, Event, Placing
from games.events.results.standings import standings_of


def move_entries(guest: Player, player: Player) -> None:
    """If both were in one event, both lines stay, and the better one goes on."""
    for event_id in _ids(_events_of(guest)):
        event = locks.lock(event_id)
        both = event.entrants.filter(player__in=[guest, player])
        if both.filter(status=Entrant.Status.REMOVED).exists() and not event.ended_at:
            entrants.take_out(event, both, Entrant.Status.REMOVED)
        elif len(still_in := set(both.filter(status=Entrant.Status.IN))) > 1:
            worse = [line.who.pk for line in standings_of(event) if line.who in still_in][1:]
            both.filter(pk__in=worse).update(status=Entrant.Status.LEFT)
        both.update(player=player)
        if event.host_id == guest.pk:
            event.host_id = player.pk
        locks.save(event)


def take_name(player: Player, name: str) -> None:
    for event in Event.objects.filter(ended_at=None, pk__in=player.entered.values("event")):
        entrants.require_free_name(event, player, name)
    transaction.on_commit(lambda: show_again(player))


@transaction.atomic
def show_again(player: Player) -> None:
    """Under their new name or, after a ban, without them in charge or in the rounds to come."""
    if player.banned:
        for club_id in player.owned_clubs.order_by("pk").values_list("pk", flat=True):
            members.pass_to_heir(members.lock(club_id))
    for event_id in _ids(_events_of(player).filter(ended_at=None)):
        if player.banned:
            _withdraw(event_id, player)
        else:
            locks.save(locks.lock(event_id))


def forget(player: Player) -> None:
    for club_id in player.clubs.order_by("pk").values_list("pk", flat=True):
        members.leave(club_id, player)
    player.barred_from_clubs.clear()
    for event_id in _ids(_events_of(player)):
        _withdraw(event_id, player)


def forget_idle_guests(player_ids: list[int]) -> None:
    """Joining an event that never came to a round is nothing to keep."""
    ended = Entrant.objects.filter(player__in=player_ids, event__ended_at__isnull=False)
    ended.filter(placings=None).delete()
    Event.objects.filter(host__in=player_ids, ended_at__isnull=False, rounds_started=0).delete()


def own_data(player: Player) -> dict[str, object]:
    about_event = ("event__key", "event__name", "status", "place")
    placings = Placing.objects.filter(entrant__player=player).order_by("pk")
    return {
        "events": list(player.entered.values(*about_event)),
        "event_rounds": list(
            placings.values("round__event__key", "round__number", "game__key", "place")
        ),
        "events_hosted": list(player.hosted_events.values("key", "name", "created_at")),
        "clubs": list(player.memberships.values("club__name", "joined_at")),
    }


def _withdraw(event_id: int, player: Player) -> None:
    """An event that they hosted goes on by itself, and no longer waits to be started."""
    entrants.leave(event_id, player)
    event = locks.lock(event_id)
    if event.host_id == player.pk:
        event.host_id = None
    if event.phase == "lobby" and not (event.host_ids or event.next_at):
        rounds.begin_break(event)
    else:
        locks.save(event)


def _events_of(player: Player) -> QuerySet[Event]:
    return Event.objects.filter(Q(host=player) | Q(pk__in=player.entered.values("event")))


def _ids(events: QuerySet[Event]) -> list[int]:
    return list(events.order_by("pk").values_list("pk", flat=True))
