"""The start of every race: one deal, one moment, and a game for each player."""

from collections.abc import Iterable, Sequence
from datetime import datetime, timedelta
from typing import Any

from django.db import transaction
from django.db.models import OuterRef, Subquery

from games.accounts.models import Player
from games.play.clock import from_ms, now_ms
from games.play.models import Deal, Game
from games.races import locks, timeline
from games.races.models import Race, Racer
from games.races.terms import Terms

COUNTDOWN_MS = 5000


def after_countdown() -> datetime:
    return from_ms(now_ms() + COUNTDOWN_MS)


@transaction.atomic
def create_race(
    terms: Terms,
    players: Iterable[Player],
    deal: Deal,
    starts_at: datetime,
    *,
    recordings: Sequence[Racer] = (),
    **fields: Any,
) -> Race:
    """A race that has no lobby. `fields` are the race's own, such as `kind`.

    The number of queries does not grow with the number of players.
    """
    race = Race(**fields)
    race.terms = terms
    race.save()
    Racer.objects.bulk_create(Racer(race=race, player=player) for player in players)
    begin(race, deal, starts_at, recordings)
    return race


def begin(race: Race, deal: Deal, starts_at: datetime, recordings: Sequence[Racer] = ()) -> None:
    """Start the countdown of a race that is locked, or new in this transaction.

    A deal that comes with a `closes_at` keeps it. Any other is unsealed when the race ends.
    """
    terms = race.terms
    deadline = starts_at + timedelta(minutes=terms.minutes)
    deal.closes_at, deal.shown_to = deal.closes_at or deadline, terms.audience
    deal.save()
    Game.objects.bulk_create(
        Game(
            player_id=player_id,
            deal=deal,
            suits=deal.suits,
            mode=Game.Mode.RACE,
            undo_rule=terms.undo_rule,
            hints_allowed=terms.hints_allowed,
            practice=race.kind == Race.Kind.CHALLENGE,  # its cards are no secret
            starts_at=starts_at,
            deadline=deadline,
        )
        for player_id in race.racers.values_list("player", flat=True)
    )
    # `bulk_update` would hold the write lock twice as long, which tells in a field of 200.
    own = deal.games.filter(player=OuterRef("player"), starts_at=starts_at).values("pk")
    race.racers.update(game=Subquery(own), waits_until=None)
    for racer in recordings:
        racer.race = race
    ends = [timeline.stored_marks(racer)[-1] for racer in Racer.objects.bulk_create(recordings)]
    wins_ms = [mark.ms for mark in ends if mark.status == "won" and terms.first_ends_it]
    race.deal, race.starts_at = deal, starts_at
    race.due_at = starts_at + timedelta(milliseconds=min(wins_ms, default=terms.limit_ms))
    locks.save(race)


def recorded(terms: Terms, deal: Deal, steps: Sequence[timeline.Step], **whose: Any) -> Racer:
    """An unsaved rival whose moves are known: a bot of some `pace`, or the game `source`.

    It replays them all, so hold no lock.
    """
    steps = timeline.cut(steps, terms.limit_ms)
    marks = timeline.marks_of(terms, deal.cards, steps)
    steps = steps[: len(marks) - 1]
    if marks[-1].status == "playing":  # it ran out of steps just as time did
        steps.append(timeline.Step(terms.limit_ms, "expire"))
        marks = timeline.marks_of(terms, deal.cards, steps)
    return Racer(
        recording=timeline.to_recording(steps),
        marks=timeline.to_stored(terms, marks),
        **whose,
    )
