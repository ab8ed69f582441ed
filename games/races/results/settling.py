"""The end of a race. No process owns one, so anything may call `settle`, at any time."""

from bisect import bisect_left
from collections.abc import Sequence
from datetime import timedelta
from functools import partial

from django.db import transaction
from django.db.models import OuterRef, QuerySet, Subquery
from django.utils import timezone

from games.play import services as games
from games.play.models import Deal, Game
from games.races import locks, timeline
from games.races.models import Race, Racer
from games.races.results import places, rating
from games.races.signals import race_settled


def settle(race_id: int) -> None:
    """End the race if its result is certain. Until then, give places to those who finish."""
    if not (race := under_way().filter(pk=race_id).first()):
        return
    if _is_decided(race):
        stop(race_id)
    else:
        _place_finishers(race)


def stop(race_id: int) -> None:
    """End the race now, with the games that are still on, and write its places once."""
    if not (race := under_way().select_related("deal").filter(pk=race_id).first()):
        return
    games.expire_all(Game.objects.filter(racer__race=race))
    if not under_way().filter(pk=race_id).exists():
        return  # those endings have settled it
    # Finished games are final, so they can be replayed before the lock is taken.
    racers = list(race.racers.all())
    results = places.results_of(race, racers)
    moved = [bool(result.last.moves) for result in results]
    with transaction.atomic():
        if not (race := under_way().select_for_update().filter(pk=race_id).first()):
            return
        places.describe(race, racers, results)
        race.void = race.void or not (all(moved) if race.is_rated else any(moved))
        if race.void:
            Game.objects.filter(racer__race=race).update(practice=True)
        else:
            for racer, place in zip(racers, places.places(race, results), strict=True):
                racer.place = place
            if race.is_rated:
                rating.rate(race, racers)
            _store_places(racers, len(racers))
        _close(race)
    _show_score(race)


def under_way() -> QuerySet[Race]:
    return Race.objects.filter(ended_at=None, starts_at__isnull=False)


def _is_decided(race: Race) -> bool:
    assert race.starts_at
    assert race.due_at
    now, terms = timezone.now(), race.terms
    own = list(Game.objects.filter(racer__race=race).values_list("status", "runs", "opened"))
    over = [status != Game.Status.PLAYING for status, _, _ in own]
    if all(over) or now >= race.due_at:
        return True
    if terms.first_ends_it and any(runs >= terms.goal_runs for _, runs, _ in own):
        return True
    is_late = now >= race.starts_at + timedelta(milliseconds=terms.open_within_ms)
    no_show = is_late and not all(opened for _, _, opened in own)
    return race.is_rated and (any(over) or no_show)


def _place_finishers(race: Race) -> None:
    """A finisher's place is certain while the others play on."""
    won = race.racers.filter(game__status=Game.Status.WON)
    if not won.filter(place=None).exists():
        return
    with transaction.atomic():
        if not under_way().select_for_update().filter(pk=race.pk).first():
            return
        finishers = list(won.select_related("game"))
        ends = [timeline.recorded_marks(race, each)[-1] for each in race.racers.filter(game=None)]
        times = [racer.game.clock_ms for racer in finishers if racer.game]
        ranked = sorted(times + [mark.ms for mark in ends if mark.status == "won"])
        changed = []
        for racer, time_ms in zip(finishers, times, strict=True):
            if racer.place != (place := 1 + bisect_left(ranked, time_ms)):
                racer.place = place
                changed.append(racer)
        _store_places(changed, race.racers.count())
    _show_score(race)


def _store_places(racers: Sequence[Racer], out_of: int) -> None:
    Racer.objects.bulk_update(racers, ["place", "rating_before", "rating_after"])
    place = Subquery(Racer.objects.filter(game=OuterRef("pk")).values("place"))
    Game.objects.filter(racer__in=racers).update(place=place, out_of=out_of)


def _close(race: Race) -> None:
    assert race.starts_at
    race.ended_at, race.code = timezone.now(), None
    deadline = race.starts_at + timedelta(minutes=race.minutes)
    unsealed_by_race = Deal.objects.filter(race=race, closes_at=deadline)
    unsealed_by_race.update(closes_at=min(race.ended_at, deadline))
    locks.save(race)
    transaction.on_commit(partial(race_settled.send_robust, Race, race_id=race.pk))


def _show_score(race: Race) -> None:
    """The lobby of a rematch shows the running score."""
    locks.show_again(Race.objects.filter(series=race.series, starts_at=None))
