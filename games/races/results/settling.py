"""The end of a race. No process owns one, so anything may call `settle`, at any time."""

from django.db import transaction
from django.db.models import QuerySet
from django.utils import timezone

from games.play import services as games
from games.play.models import Deal, Game
from games.races import locks
from games.races.models import Race, Racer
from games.races.results.places import places, result_of
from games.ratings import services as ratings


def settle(race_id: int) -> None:
    """Write places and ratings, once, if every game of the race is over."""
    playing = Game.objects.filter(racer__race=race_id, status=Game.Status.PLAYING)
    for game in playing.filter(deadline__lte=timezone.now()):
        games.expire_if_overdue(game)
    under_way = _under_way(race_id)
    # In this order, since a race that starts between the two questions has games in play.
    if not (race := under_way.select_related("deal").first()) or playing.exists():
        return
    # Finished games are final, so they can be read before the lock is taken.
    racers = list(race.racers.select_related("game"))
    rated = race.kind == Race.Kind.RATED
    order = places([result_of(race, racer) for racer in racers], rated=rated)
    with transaction.atomic():
        if not (race := under_way.select_for_update().first()):
            return
        if race.void or (rated and not all(racer.game and racer.game.opened for racer in racers)):
            _make_void(race)
        else:
            for racer, place in zip(racers, order, strict=True):
                racer.place = place
            if rated:
                by_player = {racer.player_id: racer for racer in racers if racer.player_id}
                placed = {pk: racer.place or 0 for pk, racer in by_player.items()}
                pool = ratings.Pool(race.suits, "full")
                for pk, change in ratings.rate(pool, placed, first_meeting=True).items():
                    by_player[pk].rating_before, by_player[pk].rating_after = change
            Racer.objects.bulk_update(racers, ["place", "rating_before", "rating_after"])
        race.ended_at, race.code = timezone.now(), None
        Deal.objects.filter(race=race, closes_at__gt=race.ended_at).update(closes_at=race.ended_at)
        locks.save(race)


def call_off(race_id: int) -> None:
    """Void a rated race that someone has not opened. Their rival may play on, unrated."""
    unopened = Game.objects.filter(racer__race=race_id, opened=False)
    with transaction.atomic():
        race = _under_way(race_id).select_for_update().first()
        if not race or not (absent := list(unopened)):
            return
        _make_void(race)
        locks.save(race)
    for game in absent:
        games.resign(game)


def _under_way(race_id: int) -> QuerySet[Race]:
    return Race.objects.filter(pk=race_id, ended_at=None, starts_at__isnull=False)


def _make_void(race: Race) -> None:
    race.void = True
    Game.objects.filter(racer__race=race).update(practice=True)  # so they are in no statistics
