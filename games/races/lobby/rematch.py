"""Playing again with the same people, under the same rules, on a fresh deal."""

from contextlib import suppress

from django.db import transaction

from games.accounts.models import Player
from games.live.refusal import Conflict, Forbidden
from games.races import locks
from games.races.lobby import seats, start
from games.races.models import Race
from games.races.rivals import recordings

_KEPT_TERMS = ("suits", "undo_rule", "minutes", "hints_allowed", "sealed", "series")


def ask_rematch(race: Race, player: Player) -> Race:
    """The first to ask hosts the one rematch. It starts by itself when everyone is back."""
    games = list(player.games.filter(racer__race=race))
    if not games:
        raise Forbidden("Only those who raced can ask for a rematch.")
    # The race itself need not be over: someone who walked away would hold up all the others.
    if not all(game.is_over for game in games):
        raise Conflict("Finish or resign your game first.")
    recorded = race.racers.filter(player=None).first()
    if recorded and recorded.source:
        return recordings.take_challenge(player, recorded.source, series=race.series)
    if recorded:
        return recordings.race_bot(player, recorded.pace, race.suits, series=race.series)
    following = _take_seat(race.pk, player)
    everyone = race.racers.values_list("player", flat=True)
    if set(everyone) == set(following.racers.filter(ready=True).values_list("player", flat=True)):
        with suppress(Conflict, Forbidden):  # someone left just now
            start.start_lobby(following.pk, following.host)
    return following


@transaction.atomic
def _take_seat(race_id: int, player: Player) -> Race:
    race = locks.lock(race_id)
    if race.rematch_id is None:
        # A rated race is followed by a friendly one: friends could trade rating otherwise.
        listed = race.listed and race.kind == Race.Kind.FRIENDS
        terms = {name: getattr(race, name) for name in _KEPT_TERMS}
        race.rematch_id = seats.create(player, listed=listed, **terms).pk
    following = locks.lock(race.rematch_id)
    if following.phase == "lobby":  # otherwise they are a latecomer, and watch
        seats.join(following.pk, player)
        seats.set_ready(following.pk, player, True)
        locks.save(race)
    return locks.lock(following.pk)
