"""Daily deals and attempts."""

from django.db import models

from games.accounts.models import Player
from games.play.models import Deal, Game

LISTED_WIN = models.Q(listed=True, counts=True)


class Daily(models.Model):
    day = models.DateField()
    suits = models.PositiveSmallIntegerField()
    deal = models.OneToOneField(Deal, models.PROTECT, related_name="daily")

    class Meta:
        constraints = (models.UniqueConstraint(name="one_daily", fields=["day", "suits"]),)


class Attempt(models.Model):
    """A player's one ranked game of a daily."""

    player = models.ForeignKey(Player, models.CASCADE, related_name="+", db_index=False)
    daily = models.ForeignKey(Daily, models.CASCADE, related_name="attempts")
    game = models.OneToOneField(Game, models.CASCADE, related_name="attempt")
    listed = models.BooleanField(default=False)
    """The player appears in public. Repeated here so that a place is counted from one index."""

    # What it has earned, which the boards' tally works out from the player's games.
    points = models.PositiveSmallIntegerField(default=0)
    streak = models.PositiveIntegerField(default=0)
    """The daily streak as it stood after this win."""
    counts = models.BooleanField(default=False)
    """It has a place. A held win has figures without one, to show where it would stand."""
    ms = models.BigIntegerField(null=True)
    moves = models.PositiveIntegerField(null=True)
    unaided = models.BooleanField(default=False)
    """Won without undo."""
    band = models.PositiveSmallIntegerField(null=True)
    """The time, coarsely, so that the spread of times is read from an index."""

    class Meta:
        constraints = (models.UniqueConstraint(name="one_attempt", fields=["player", "daily"]),)
        indexes = (
            models.Index(
                name="attempt_time", fields=["daily", "ms", "id", "unaided"], condition=LISTED_WIN
            ),
            models.Index(
                name="attempt_moves", fields=["daily", "moves", "ms", "id"], condition=LISTED_WIN
            ),
            models.Index(name="attempt_band", fields=["daily", "band"], condition=LISTED_WIN),
        )
