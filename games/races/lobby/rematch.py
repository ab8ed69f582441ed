"""Playing again with the same people, under the same rules, on a fresh deal."""

from collections.abc import Collection
from contextlib import suppress
from dataclasses import replace
from datetime import timedelta

from django.db import transaction
from django.utils import timezone
from django.utils.translation import gettext as _

from games.accounts.models import Player
from games.live.refusal import Conflict, Forbidden
from games.races import locks
from games.races.lobby import seats
from games.races.lobby.start import start_lobby
from games.races.models import Race, Racer
from games.races.rivals import now, recordings

AWAY_AFTER = timedelta(seconds=15)


def ask_rematch(race: Race, player: Player) -> Race:
    """The first to ask hosts the one rematch. It starts by itself when everyone is back."""
    games = list(player.games.filter(racer__race=race))
    if not games:
        raise Forbidden(_("Only those who raced can ask for a rematch."))
    if race.kind == Race.Kind.EVENT:
        raise Conflict(_("An event’s next round comes by itself."))
    # The race itself need not be over: someone who walked away would hold up all the others.
    if not all(game.is_over for game in games):
        raise Conflict(_("Finish or resign your game first."))
    terms = replace(race.terms, number=None)
    if race.kind == Race.Kind.NOW:
        return now.enter(player, terms.pool)
    recorded = race.racers.filter(player=None).first()
    if recorded and recorded.source:
        return recordings.take_challenge(player, recorded.source, race.format, series=race.series)
    if recorded:
        return recordings.race_bot(player, recorded.pace, terms, series=race.series)
    following = _take_seat(race.pk, player)
    everyone = race.racers.values_list("player", flat=True)
    if set(everyone) == set(following.racers.filter(ready=True).values_list("player", flat=True)):
        with suppress(Conflict, Forbidden):  # someone left just now
            start_lobby(following.pk, following.host)
    return following


def keep_waiting(seats_here: Collection[int]) -> None:
    """These racers have a rematch's lobby open."""
    racers = Racer.objects.filter(pk__in=seats_here, game=None)
    back = list(racers.filter(waits_until=None).values_list("race", flat=True))
    racers.update(waits_until=timezone.now() + AWAY_AFTER)
    locks.show_again(Race.objects.filter(rematch__in=back))


def stop_counting_the_absent() -> None:
    """They keep their seats, but nobody is told any more that they are waiting."""
    absent = Racer.objects.filter(waits_until__lt=timezone.now())
    if lobbies := list(absent.values_list("race", flat=True)):
        absent.filter(race__in=lobbies).update(waits_until=None)
        locks.show_again(Race.objects.filter(rematch__in=lobbies))


@transaction.atomic
def _take_seat(race_id: int, player: Player) -> Race:
    race = locks.lock(race_id)
    if race.rematch_id is None:
        # A rated race is followed by a friendly one: friends could trade rating otherwise.
        listed = race.listed and race.kind == Race.Kind.FRIENDS
        terms = replace(race.terms, number=None)
        race.rematch_id = seats.create(player, terms, listed=listed, series=race.series).pk
    following = locks.lock(race.rematch_id)
    if following.phase == "lobby":  # otherwise they are a latecomer, and watch
        seats.join(following.pk, player)
        seats.set_ready(following.pk, player, True)
        following.racers.filter(player=player).update(waits_until=timezone.now() + AWAY_AFTER)
        locks.save(race)
    return locks.lock(following.pk)
