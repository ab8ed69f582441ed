"""An event's way from round to round.

No process owns an event. Each step follows from what is stored, is taken under the event's lock,
and does nothing the second time, so any worker may try any of them.
"""

from datetime import timedelta

from django.db import transaction
from django.db.models import Exists, F, OuterRef, Q, QuerySet
from django.utils import timezone

from games.events import locks
from games.events.clubs import weekly
from games.events.models import Entrant, Event, Placing, Round
from games.events.results.standings import standings_of
from games.play.models import Game
from games.races.creating import after_countdown, create_race
from games.races.models import Race

_LOADING_A_TABLE = timedelta(milliseconds=40)
"""The countdown grows by so much a player, so that a whole room has its tables in time."""
_SEATED = Q(status=Entrant.Status.IN, player__banned=False, player__deleted=False)


def seated(event: Event) -> QuerySet[Entrant]:
    return event.entrants.filter(_SEATED)


def due() -> QuerySet[Event]:
    """Those whose next round should start. A first round waits for a second player."""
    waiting = Event.objects.filter(ended_at=None, next_at__lte=timezone.now())
    has_two = Exists(Entrant.objects.filter(_SEATED, event=OuterRef("pk"))[1:])
    return waiting.filter(has_two | Q(rounds_started__gt=0))


def under_way() -> QuerySet[Round]:
    """The rounds that have not been scored."""
    return Round.objects.filter(event__ended_at=None, number__gt=F("event__rounds_scored"))


def start(seen: Event) -> None:
    """Start the round that follows the event as it was seen, unless that has changed since."""
    deal = seen.terms.new_deal()  # this may call the solver, so no lock is held
    with transaction.atomic():
        event = locks.lock(seen.pk)
        if event.phase not in ("lobby", "break") or _moment(event) != _moment(seen):
            return
        entrants = {
            entrant.player_id: entrant for entrant in seated(event).select_related("player")
        }
        if not entrants:
            if event.rounds_started:
                end(event)
            return
        players = [entrant.player for entrant in entrants.values()]
        starts_at = after_countdown() + len(players) * _LOADING_A_TABLE
        race = create_race(event.terms, players, deal, starts_at, kind=Race.Kind.EVENT)
        event.rounds_started += 1
        event.next_at, event.held = None, False
        new = Round.objects.create(event=event, number=event.rounds_started, race=race)
        Placing.objects.bulk_create(
            Placing(round=new, entrant=entrants[player_id], game_id=game_id)
            for player_id, game_id in race.racers.values_list("player", "game")
        )
        locks.save(event)


@transaction.atomic
def score(event_id: int) -> None:
    """Take in the places of the round, if its race is settled. Then comes a break, or the end."""
    event = locks.lock(event_id)
    settled = under_way().filter(event=event, race__ended_at__isnull=False).first()
    if not settled:
        return
    moved = Game.objects.filter(placing__round=settled, moves__gt=0)
    places = moved.values_list("placing", "racer__place")
    Placing.objects.bulk_update([Placing(pk=pk, place=place) for pk, place in places], ["place"])
    event.rounds_scored = settled.number
    if event.rounds_scored >= event.rounds:
        end(event)
    else:
        begin_break(event)


def begin_break(event: Event) -> None:
    event.next_at, event.held = timezone.now() + timedelta(seconds=event.break_seconds), False
    if event.starts_at and not event.rounds_started:
        event.next_at = max(event.next_at, event.starts_at)
    locks.save(event)


def end(event: Event) -> None:
    """For a locked event with no round under way."""
    event.ended_at, event.next_at, event.held = timezone.now(), None, False
    event.entrants.update(place=None)
    scorers = [standing for standing in standings_of(event) if standing.points]
    Entrant.objects.bulk_update([Entrant(pk=s.who.pk, place=s.place) for s in scorers], ["place"])
    if event.club:
        event.season = event.season or event.club.season
    if event.weekly:
        weekly.pass_on(event)
    locks.save(event)


def _moment(event: Event) -> object:
    return event.rounds_started, event.next_at, event.terms
