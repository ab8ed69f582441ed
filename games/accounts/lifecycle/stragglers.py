"""Deals with what one tab makes for a player just as another signs them in or deletes them."""

from django.conf import settings
from django.db import transaction

from games.accounts.lifecycle import steps
from games.accounts.services import lock


def round_up(player_id: int) -> None:
    """If the player has gone, run the same steps again, for what they have come to own since."""
    with transaction.atomic():  # which waits for a sign-in or a deletion that is under way
        gone = lock([player_id]).get(player_id)
    if not (gone and gone.deleted):
        return
    with transaction.atomic():
        if heir_id := gone.merged_into_id:
            steps.run(settings.SIGN_IN_STEPS, gone, lock([player_id, heir_id])[heir_id])
        else:
            steps.run(settings.DELETION_STEPS, lock([player_id])[player_id])
