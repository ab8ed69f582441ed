"""How a race is changed: under its lock, and with word to every worker."""

from django.db.models import F, QuerySet
from django.utils.translation import gettext as _

from games.live.refusal import NotFound
from games.live.rooms.hub import hub
from games.live.rooms.notes import Note
from games.races.models import Race


def race_room(race_id: int) -> str:
    return f"race:{race_id}"


def unknown_race() -> NotFound:
    return NotFound(_("There is no race at this address."))


def lock(race_id: int) -> Race:
    """The race as it stands, held until the transaction ends."""
    if race := Race.objects.select_for_update().filter(pk=race_id).first():
        return race
    raise unknown_race()


def lock_with_rematches(races: QuerySet[Race]) -> None:
    """For one transaction that changes several. A change to a race reaches all of its series."""
    whole = Race.objects.filter(series__in=races.values("series"))
    list(whole.order_by("pk").select_for_update().values_list("pk"))


def save(race: Race) -> None:
    """Call this with a locked race, after any change to it or to its racers."""
    race.version += 1
    race.save()
    hub.announce(Note(race_room(race.pk), seq=race.version))


def show_again(races: QuerySet[Race]) -> None:
    """For a change elsewhere that these races' pages show, such as a name.

    Hold no race's lock, or those of all these races.
    """
    for race_id in sorted(set(races.values_list("pk", flat=True))):
        race = Race.objects.filter(pk=race_id)
        race.update(version=F("version") + 1)
        for version in race.values_list("version", flat=True):
            hub.announce(Note(race_room(race_id), seq=version))
