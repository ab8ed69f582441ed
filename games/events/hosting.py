"""What the host does. Each of these does nothing more when it is asked for twice."""

from datetime import timedelta

from django.db import transaction
from django.utils import timezone
from django.utils.translation import gettext as _
from django.utils.translation import gettext_noop

from games.accounts.models import Player
from games.events import access, entrants, locks, rounds
from games.events.models import MOST_ROUNDS, Event
from games.live.refusal import Conflict
from games.live.throttle import Limit
from games.races.lobby.codes import EVENT_CODE_LENGTH, save_with_code
from games.races.results import settling

NEW_EVENTS = Limit(gettext_noop("Too many new events."), 20, 600)
LONGEST_HOLD = timedelta(minutes=30)
"""So that a host who has gone does not keep the room waiting for ever."""


@transaction.atomic
def create(event: Event, host: Player, *, plays: bool) -> Event:
    """Store a new event, which has its name, plan and terms."""
    event.host, event.next_at = host, event.starts_at
    access.require_sight(host, event)
    save_with_code(event, EVENT_CODE_LENGTH)
    if plays:
        entrants.join(event.pk, host)
    return event


@transaction.atomic
def replan(event_id: int, host: Player | None, plan: dict[str, object]) -> None:
    """`plan` holds fields of Event. New terms are for the rounds that have not started."""
    event = _lock_open(event_id, host)
    for name, value in plan.items():
        setattr(event, name, value)
    if event.rounds < max(event.rounds_started, event.rounds_scored + 1):
        raise Conflict(_("That many rounds have been played already."))
    if event.phase == "lobby":
        event.next_at, event.held = event.starts_at, False
    locks.save(event)


def start(event: Event, host: Player | None) -> None:
    """The next round, now. During a round this does nothing, so a double press starts only one."""
    access.require_host(host, event)
    _require_open(event)
    if event.phase == "round":
        return
    if not rounds.seated(event).exists():
        raise Conflict(_("Nobody has joined yet. Share the link or the code."))
    rounds.start(event)


@transaction.atomic
def hold(event_id: int, host: Player | None, *, held: bool) -> None:
    """Keep the next round waiting or, when that is over, begin the break afresh."""
    event = _lock_open(event_id, host)
    if event.next_at is None:
        raise Conflict(_("There is no break to hold."))
    if held and not event.held:
        event.next_at, event.held = max(event.next_at, timezone.now() + LONGEST_HOLD), True
        locks.save(event)
    elif event.held and not held:
        rounds.begin_break(event)


@transaction.atomic
def add_round(event_id: int, host: Player | None, seen_rounds: int | None) -> None:
    """An event that has just ended goes on."""
    event = locks.lock(event_id)
    access.require_host(host, event)
    if seen_rounds not in (None, event.rounds):
        return
    if event.rounds >= MOST_ROUNDS:
        raise Conflict(_("An event has %(count)s rounds at most.") % {"count": MOST_ROUNDS})
    if not event.can_grow:
        _require_open(event)
    event.rounds += 1
    if event.ended_at:
        event.ended_at = None
        rounds.begin_break(event)
    else:
        locks.save(event)


def stop_round(event: Event, host: Player | None, number: int | None) -> None:
    """Those still playing are placed by how far they have come."""
    access.require_host(host, event)
    running = rounds.under_way().filter(event=event, number=number or event.rounds_started)
    for race_id in running.values_list("race", flat=True):
        settling.stop(race_id)
        rounds.score(event.pk)


def end(event_id: int, host: Player | None) -> None:
    """A round under way is the last, and counts as it stands."""
    with transaction.atomic():
        event = locks.lock(event_id)
        access.require_host(host, event)
        if event.ended_at:
            return
        event.rounds = event.rounds_started or event.rounds
        if event.phase != "round":
            rounds.end(event)
            return
        locks.save(event)
    stop_round(event, host, event.rounds_started)


def _lock_open(event_id: int, host: Player | None) -> Event:
    event = locks.lock(event_id)
    access.require_host(host, event)
    _require_open(event)
    return event


def _require_open(event: Event) -> None:
    if event.ended_at:
        raise Conflict(_("This event has ended."), "over")
