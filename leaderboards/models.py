"""Daily deals, who follows whom, and the rows that the boards are sorted from.

A row's figures depend on its own player's games alone, and `tally` can always work them out again.
"""

from datetime import date, timedelta

from django.db import models

from games.accounts.models import Player
from games.play.models import Game

LISTED = models.Q(listed=True)


class Row(models.Model):
    player = models.ForeignKey(Player, models.CASCADE, related_name="+", db_index=False)
    listed = models.BooleanField(default=False)
    """The player appears in public. Repeated here so that a place is counted from one index."""

    class Meta:
        abstract = True


class Total(Row):
    """A player's daily points for a week or a month."""

    class Span(models.TextChoices):
        WEEK = "week"
        MONTH = "month"

    suits = models.PositiveSmallIntegerField()
    span = models.CharField(max_length=5, choices=Span)
    start = models.DateField()
    points = models.PositiveIntegerField()
    wins = models.PositiveSmallIntegerField()

    class Meta:
        constraints = (
            models.UniqueConstraint(name="one_total", fields=["player", "suits", "span", "start"]),
        )
        indexes = (
            models.Index(
                name="total_points",
                fields=["suits", "span", "start", "-points", "id"],
                condition=LISTED,
            ),
        )


class Record(Row):
    """A player's ranked bests in one suit count."""

    suits = models.PositiveSmallIntegerField()
    fastest_ms = models.BigIntegerField(null=True)
    fastest_game = models.ForeignKey(Game, models.SET_NULL, null=True, related_name="+")
    longest_wins = models.PositiveIntegerField(default=0)
    longest_days = models.PositiveIntegerField(default=0)
    last_days = models.PositiveIntegerField(default=0)
    """The daily streak that ended, or still stands, on `last_day`."""
    last_day = models.DateField(null=True)

    class Meta:
        constraints = (models.UniqueConstraint(name="one_record", fields=["player", "suits"]),)
        indexes = tuple(
            models.Index(
                name=f"record_{key.lstrip('-')}", fields=["suits", key, "id"], condition=LISTED
            )
            for key in ("fastest_ms", "-longest_wins", "-longest_days")
        )

    def daily_streak(self, today: date) -> int:
        """It stands for as long as today's deal can still add to it."""
        alive = self.last_day and today - self.last_day <= timedelta(days=1)
        return self.last_days if alive else 0


class Follow(models.Model):
    follower = models.ForeignKey(Player, models.CASCADE, related_name="follows", db_index=False)
    followed = models.ForeignKey(Player, models.CASCADE, related_name="+")

    class Meta:
        constraints = (models.UniqueConstraint(name="one_follow", fields=["follower", "followed"]),)


class Result(Game):
    """A ranked win, as the admin shows it."""

    class Meta:
        proxy = True
