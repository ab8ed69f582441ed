"""Quick match: a queue in the database, which any worker may pair."""

from collections.abc import Collection
from datetime import datetime, timedelta
from itertools import pairwise

from django.db import transaction
from django.db.models import QuerySet
from django.utils import timezone

from games.accounts.models import Player
from games.live.rooms.hub import hub
from games.live.rooms.notes import Note
from games.play.models import Game
from games.races.creating import after_countdown, create_race
from games.races.live.messages import MatchedMessage
from games.races.models import Race, Racer, Seek
from games.races.terms import Terms
from games.ratings import services as ratings
from games.ratings.services import Pool

STALE_AFTER = timedelta(seconds=10)
_FIRST_GAP = 200
_GAP_A_SECOND = 40


def seek_room(player_id: int) -> str:
    return f"seek:{player_id}"


def enter(player: Player, pool: Pool) -> Seek:
    rating = ratings.current(player.pk, pool)
    return Seek.objects.create(player=player, rating=rating.value, **pool._asdict())


def withdraw(seek_id: int) -> None:
    Seek.objects.filter(pk=seek_id).delete()


def keep_waiting(seek_ids: Collection[int]) -> None:
    Seek.objects.filter(pk__in=seek_ids).update(seen_at=timezone.now())


def matches(player_ids: Collection[int]) -> list[Note]:
    """For each of these players who has a rated race to play, the way to it."""
    seats = _in_play().filter(player__in=player_ids)
    return [
        Note(seek_room(player_id), MatchedMessage(race, game).text())
        for player_id, race, game in seats.values_list("player", "race__key", "game__key")
    ]


def waiting() -> QuerySet[Seek]:
    """The seeks that could be paired."""
    alive = Seek.objects.filter(seen_at__gt=timezone.now() - STALE_AFTER)
    return alive.exclude(player__in=_in_play().values("player"))


def pair_up() -> None:
    """Pair neighbours by rating. The longer one has waited, the wider a gap will do."""
    now = timezone.now()
    paired: set[int] = set()
    for one, other in pairwise(waiting().order_by("suits", "format", "rating", "player")):
        players = {one.player_id, other.player_id}
        if len(players - paired) == 2 and _are_a_match(one, other, now):
            paired |= players
            _start_race(one, other)


def _in_play() -> QuerySet[Racer]:
    return Racer.objects.filter(
        race__kind=Race.Kind.RATED, race__ended_at=None, game__status=Game.Status.PLAYING
    )


def _are_a_match(one: Seek, other: Seek, now: datetime) -> bool:
    waited = (now - min(one.created_at, other.created_at)).total_seconds()
    widest = _FIRST_GAP + _GAP_A_SECOND * waited
    same_pool = (one.suits, one.format) == (other.suits, other.format)
    return same_pool and abs(one.rating - other.rating) <= widest


def _start_race(one: Seek, other: Seek) -> None:
    terms, players = Terms(one.suits, one.format), (one.player_id, other.player_id)
    deal = terms.new_deal()
    with transaction.atomic():
        # All the seeks of both are locked, since a player can wait in several tabs.
        seeks = Seek.objects.filter(player__in=players)
        if not {one, other} <= set(seeks.select_for_update().order_by("pk")):
            return  # one of them has left, or another worker came first
        seeks.delete()
        both = [one.player, other.player]
        create_race(terms, both, deal, after_countdown(), kind=Race.Kind.RATED, listed=True)
        for note in matches(players):
            hub.announce(note)
