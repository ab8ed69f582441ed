"""Changes ratings, by the Plackett-Luce model of openskill on a scale that starts at 1500."""

from collections.abc import Mapping
from math import inf
from typing import NamedTuple

from openskill.models import PlackettLuce

from games.ratings.models import Rating

# A player who is ahead by about 300 is expected to win three races in four. `tau` keeps some
# doubt alive, so that a rating can still follow a player who improves.
_MODEL = PlackettLuce(mu=Rating.START, sigma=Rating.START_DOUBT, beta=200, tau=10)
MOST_FROM_NEWCOMERS = 1700
"""Provisional rivals lift nobody above this, since anyone can make accounts that lose."""


class Pool(NamedTuple):
    suits: int
    format: str


def current(player_id: int, pool: Pool) -> Rating:
    """Unsaved, for a player who has not been rated in this pool."""
    return Rating.objects.filter(player=player_id, **pool._asdict()).first() or Rating()


def rate(
    pool: Pool, places: Mapping[int, int], *, first_meeting: bool
) -> dict[int, tuple[int, int]]:
    """Takes each player's place by id, and gives their rating before and after.

    Call it inside a transaction.
    """
    # Locks are taken in the order of the players' ids, since one player's races can end together.
    locked = Rating.objects.select_for_update()
    ratings = [locked.get_or_create(player_id=pk, **pool._asdict())[0] for pk in sorted(places)]
    teams = [[_MODEL.rating(rating.mu, rating.sigma)] for rating in ratings]
    outcome = _MODEL.rate(teams, ranks=[places[rating.player_id] for rating in ratings])
    settled = {rating.player_id for rating in ratings if not rating.is_provisional}
    changes = {}
    for rating, (new,) in zip(ratings, outcome, strict=True):
        most = inf if settled - {rating.player_id} else max(rating.mu, MOST_FROM_NEWCOMERS)
        before, rating.mu, rating.sigma = rating.value, min(new.mu, most), new.sigma
        changes[rating.player_id] = before, rating.value
        rating.races += 1
        rating.rivals += first_meeting
        rating.save()
    return changes
