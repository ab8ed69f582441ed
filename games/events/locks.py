"""How an event is changed: under its lock, and with word to every worker."""

from django.utils.translation import gettext_lazy

from games.events.models import Event
from games.live.refusal import NotFound
from games.live.rooms.hub import hub
from games.live.rooms.notes import Note

UNKNOWN = gettext_lazy("There is no event at this address, or it is for a club’s members only.")


def event_room(event_id: int) -> str:
    return f"event:{event_id}"


def lock(event_id: int) -> Event:
    """The event as it stands, held until the transaction ends. Take it before any race's."""
    if event := Event.objects.select_for_update().filter(pk=event_id).first():
        return event
    raise NotFound(str(UNKNOWN))


def save(event: Event) -> None:
    """Call this with a locked event, after any change to it, its entrants or its rounds."""
    event.version += 1
    event.save()
    hub.announce(Note(event_room(event.pk), seq=event.version))
