"""Race now: those who press it together share a race, and recordings and bots fill its lanes."""

from datetime import datetime, timedelta

from django.db import transaction
from django.db.models import QuerySet
from django.utils import timezone

from games.accounts.models import Player
from games.live.refusal import Conflict, NotFound
from games.play.models import Game
from games.races import creating, locks
from games.races.lobby import seats
from games.races.models import Race
from games.races.rivals import line_up
from games.races.terms import Terms
from games.ratings.services import Pool

GATHERS_FOR = timedelta(seconds=4)
_SHORTEST_COUNTDOWN = timedelta(seconds=3)


def enter(player: Player, pool: Pool) -> Race:
    """A seat in the pool's one gathering, or the race of this kind that they are still playing."""
    playing = player.games.filter(status=Game.Status.PLAYING, deadline__gt=timezone.now())
    if race := Race.objects.filter(
        kind=Race.Kind.NOW, racers__game__in=playing, **pool._asdict()
    ).first():
        return race
    while True:
        race, _ = Race.objects.get_or_create(
            kind=Race.Kind.NOW,
            starts_at=None,
            defaults={"minutes": Terms(*pool).minutes},
            **pool._asdict(),
        )
        try:
            seats.join(race.pk, player)
            return race
        except Conflict, NotFound:  # it is full, or has gone just now
            start(race.pk)


def gathered() -> QuerySet[Race]:
    """The gatherings that have waited long enough."""
    long_enough = timezone.now() - GATHERS_FOR
    return Race.objects.filter(kind=Race.Kind.NOW, starts_at=None, created_at__lte=long_enough)


def start(race_id: int) -> None:
    """Any worker may start a gathering, and a second start does nothing. Raises `Busy`."""
    gathering = Race.objects.filter(pk=race_id, starts_at=None)
    while seen := gathering.first():
        players = list(Player.objects.filter(racers__race=seen))
        field = line_up.choose(seen.terms, players) if players else None
        with transaction.atomic():
            # Whoever has come meanwhile may know those cards, so then the choice is made again.
            if not gathering.select_for_update().filter(version=seen.version).first():
                continue
            race = locks.lock(race_id)
            if field:
                creating.begin(race, field.deal, _start_time(race), field.recordings)
            else:
                race.delete()


def _start_time(race: Race) -> datetime:
    """The time that the bots took to play comes out of the countdown."""
    late_by = max(timezone.now() - race.created_at - GATHERS_FOR, timedelta())
    return max(creating.after_countdown() - late_by, timezone.now() + _SHORTEST_COUNTDOWN)
