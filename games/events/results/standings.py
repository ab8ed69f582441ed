"""An event's standings, from the places of its rounds."""

from games.events.models import Entrant, Event, Placing
from games.races.results import points
from games.races.results.points import Standing


def standings_of(event: Event) -> list[Standing[Entrant]]:
    """Without those whom the host removed, or who left with no points. Nobody's points change."""
    entrants = event.entrants.select_related("player").in_bulk()
    rounds: list[dict[Entrant, int]] = [{} for _ in range(event.rounds_scored)]
    placed = Placing.objects.filter(round__event=event, round__number__lte=len(rounds))
    for number, entrant_id, place in placed.values_list("round__number", "entrant", "place"):
        if place:
            rounds[number - 1][entrants[entrant_id]] = place
    field = [
        entrant
        for entrant in entrants.values()
        if entrant.status == Entrant.Status.IN
        or (entrant.status == Entrant.Status.LEFT and any(entrant in each for each in rounds))
    ]
    return points.standings(field, rounds)
