"""An event's standings, from the places of its rounds."""

from games.accounts import names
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
    _tell_apart(field)
    return points.standings(field, rounds)


def _tell_apart(field: list[Entrant]) -> None:
    """A member may have, or sign up with, the name of a guest here. The guest gets a number."""
    holders: dict[str, dict[int, int]] = {}
    for entrant in sorted(field, key=lambda each: (each.player.is_guest, each.pk)):
        numbers = holders.setdefault(names.fold(entrant.player.name), {})
        number = numbers.setdefault(entrant.player_id, len(numbers) + 1)
        entrant.mark = f" ({number})" if number > 1 and entrant.player.is_guest else ""
