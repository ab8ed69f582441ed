"""The review of a finished game."""

from django.db import models
from django.utils import timezone

from games.play.models import Game


class Review(models.Model):
    game = models.OneToOneField(Game, models.CASCADE, primary_key=True, related_name="review")

    # While it is being worked out.
    claim = models.CharField(max_length=16, blank=True)
    """Names the one attempt that may write here."""
    claimed_until = models.DateTimeField(null=True, blank=True)
    """The attempt's worker keeps putting this off. If it passes, that worker has died."""
    percent = models.PositiveSmallIntegerField(default=0)
    done = models.BooleanField(default=False)

    # The coach's findings, from what the player could see.
    notes = models.JSONField(null=True, blank=True)
    """A `coaching.Notes`. A review made by release 1.0 has none until it is asked for again."""
    accuracy = models.PositiveSmallIntegerField(null=True, blank=True)
    """In percent. None for a game too short to tell."""
    luck = models.SmallIntegerField(default=0)
    """In points of the chance of winning."""

    # The findings with every card known.
    frame = models.PositiveIntegerField(null=True, blank=True)
    """The last frame known to be winnable, or the opening of a won game. None: no win was found."""
    line = models.JSONField(default=list)
    """A win from that frame, in the codes of the log."""
    after = models.CharField(max_length=7, blank=True)
    """What is known after the next move: "lost" or "unknown". Blank if no move spoilt anything."""

    @property
    def is_under_way(self) -> bool:
        return self.claimed_until is not None and timezone.now() < self.claimed_until
