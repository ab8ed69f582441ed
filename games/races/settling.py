"""The end of a race. No process owns one, so anything may call `settle`, at any time."""

from django.db import transaction
from django.db.models import QuerySet
from django.utils import timezone

from games.play import services as games
from games.play.models import Deal, Game
from games.races import changes, ratings
from games.races.models import Entry, Race
from games.races.places import places, result_of


def settle(race_id: int) -> None:
    """Write places and ratings, once, if every game of the race is over."""
    playing = Game.objects.filter(entry__race=race_id, status=Game.Status.PLAYING)
    for game in playing.filter(deadline__lte=timezone.now()):
        games.expire_if_overdue(game)
    under_way = _under_way(race_id)
    # In this order, since a race that starts between the two questions has games in play.
    if not (race := under_way.select_related("deal").first()) or playing.exists():
        return
    # Finished games are final, so they can be read before the lock is taken.
    entries = list(race.entries.select_related("game"))
    rated = race.kind == Race.Kind.RATED
    order = places([result_of(race, entry) for entry in entries], rated=rated)
    with transaction.atomic():
        if not (race := under_way.select_for_update().first()):
            return
        if race.void or (rated and not all(entry.game and entry.game.opened for entry in entries)):
            _make_void(race)
        else:
            for entry, place in zip(entries, order, strict=True):
                entry.place = place
            if rated:
                ratings.rate(entries, order, race.suits)
            Entry.objects.bulk_update(entries, ["place", "rating_before", "rating_after"])
        race.ended_at, race.code = timezone.now(), None
        Deal.objects.filter(race=race, closes_at__gt=race.ended_at).update(closes_at=race.ended_at)
        changes.save(race)


def call_off(race_id: int) -> None:
    """Void a rated race that someone has not opened. Their rival may play on, unrated."""
    unopened = Game.objects.filter(entry__race=race_id, opened=False)
    with transaction.atomic():
        race = _under_way(race_id).select_for_update().first()
        if not race or not (absent := list(unopened)):
            return
        _make_void(race)
        changes.save(race)
    for game in absent:
        games.resign(game)


def _under_way(race_id: int) -> QuerySet[Race]:
    return Race.objects.filter(pk=race_id, ended_at=None, starts_at__isnull=False)


def _make_void(race: Race) -> None:
    race.void = True
    Game.objects.filter(entry__race=race).update(practice=True)  # so they are in no statistics
