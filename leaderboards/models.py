"""Daily deals, who follows whom, and the rows that the boards are sorted from.

A row's figures depend on its own player's games alone, and `tally` can always work them out again.
"""

from datetime import date, timedelta

from django.db import models

from games.accounts.models import Player
from games.play.models import Deal, Game

LISTED = models.Q(listed=True)
LISTED_WIN = models.Q(listed=True, counts=True)


class Daily(models.Model):
    day = models.DateField()
    suits = models.PositiveSmallIntegerField()
    deal = models.OneToOneField(Deal, models.PROTECT, related_name="daily")

    class Meta:
        constraints = (models.UniqueConstraint(name="one_daily", fields=["day", "suits"]),)


class Row(models.Model):
    player = models.ForeignKey(Player, models.CASCADE, related_name="+", db_index=False)
    listed = models.BooleanField(default=False)
    """The player appears in public. Repeated here so that a place is counted from one index."""

    class Meta:
        abstract = True


class Attempt(Row):
    """A player's one ranked game of a daily. It has figures if it is a win, and not hidden."""

    daily = models.ForeignKey(Daily, models.CASCADE, related_name="attempts")
    game = models.OneToOneField(Game, models.CASCADE, related_name="attempt")
    counts = models.BooleanField(default=False)
    """Won, and neither held nor hidden."""
    ms = models.BigIntegerField(null=True)
    moves = models.PositiveIntegerField(null=True)
    unaided = models.BooleanField(default=False)
    """No undo and no hints."""
    band = models.PositiveSmallIntegerField(null=True)
    """The time, coarsely, so that the spread of times is read from an index."""
    points = models.PositiveSmallIntegerField(default=0)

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
