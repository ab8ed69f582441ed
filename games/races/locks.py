"""How a race is changed: under its lock, and with word to every worker."""

from games.live.hub import hub
from games.live.notes import Note
from games.live.refusal import NotFound
from games.races.models import Race

UNKNOWN = "There is no race at this address."


def race_room(race_id: int) -> str:
    return f"race:{race_id}"


def lock(race_id: int) -> Race:
    """The race as it stands, held until the transaction ends."""
    if race := Race.objects.select_for_update().filter(pk=race_id).first():
        return race
    raise NotFound(UNKNOWN)


def save(race: Race) -> None:
    """Call this with a locked race, after any change to it or to its racers."""
    race.version += 1
    race.save()
    hub.announce(Note(race_room(race.pk), seq=race.version))
