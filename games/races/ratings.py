"""Ratings, by the Plackett-Luce model of openskill on a scale that starts at 1500."""

from collections.abc import Sequence

from openskill.models import PlackettLuce

from games.races.models import Entry, Rating

# A player who is ahead by about 300 is expected to win three races in four. `tau` keeps some
# doubt alive, so that a rating can still follow a player who improves.
_MODEL = PlackettLuce(mu=Rating.START, sigma=Rating.START_DOUBT, beta=200, tau=10)


def rate(entries: Sequence[Entry], places: Sequence[int], suits: int) -> None:
    """Change the players' ratings and note that on the entries. Call it inside a transaction."""
    # Locks are taken in the order of the players' ids, since one player's races can end together.
    locked = Rating.objects.select_for_update()
    by_player = {
        player_id: locked.get_or_create(player_id=player_id, suits=suits)[0]
        for player_id in sorted(entry.player_id for entry in entries if entry.player_id)
    }
    ratings = [by_player[entry.player_id] for entry in entries if entry.player_id]
    teams = [[_MODEL.rating(rating.mu, rating.sigma)] for rating in ratings]
    outcome = _MODEL.rate(teams, ranks=list(places))
    for entry, rating, (new,) in zip(entries, ratings, outcome, strict=True):
        entry.rating_before = rating.value
        rating.mu, rating.sigma, rating.races = new.mu, new.sigma, rating.races + 1
        rating.save()
        entry.rating_after = rating.value
