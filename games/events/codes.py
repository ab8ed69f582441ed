"""Gives an event its short code."""

from django.db import IntegrityError, transaction

from games.events.models import Event
from games.races.lobby.codes import EVENT_CODE_LENGTH, new_code


def save_with_code(event: Event) -> None:
    while True:
        event.code = new_code(EVENT_CODE_LENGTH)
        try:
            with transaction.atomic():
                return event.save()
        except IntegrityError:
            if not Event.objects.filter(code=event.code).exists():
                raise
