"""Who follows whom, and the rows that the boards are sorted from.

A row's figures depend on its own player's games alone, and `tally` can always work them out again.
"""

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
    """A player's ranked games in one suit count. Their profile and the boards both show this."""

    suits = models.PositiveSmallIntegerField()
    undo = models.CharField(max_length=4, choices=Game.UndoRule, default=Game.UndoRule.FREE)
    """`none` takes only the games dealt without undo, and `free` takes all."""
    finished = models.PositiveIntegerField(default=0)
    won = models.PositiveIntegerField(default=0)
    won_with_help = models.PositiveIntegerField(default=0)
    fastest_ms = models.BigIntegerField(null=True)
    fastest_game = models.ForeignKey(Game, models.SET_NULL, null=True, related_name="+")
    fewest_moves = models.PositiveIntegerField(null=True)
    best_score = models.IntegerField(null=True)
    streak = models.PositiveIntegerField(default=0)
    longest_wins = models.PositiveIntegerField(default=0)
    longest_days = models.PositiveIntegerField(default=0)
    last_began_ms = models.BigIntegerField(default=0)
    """When the last of the wins in `streak` was begun. A game begun later interrupts it."""

    class Meta:
        constraints = (
            models.UniqueConstraint(name="one_record", fields=["player", "suits", "undo"]),
        )
        indexes = tuple(
            models.Index(
                name=f"record_{key.lstrip('-')}",
                fields=["suits", "undo", key, "id"],
                condition=LISTED,
            )
            for key in ("fastest_ms", "-longest_wins", "-longest_days")
        )


class Follow(models.Model):
    follower = models.ForeignKey(Player, models.CASCADE, related_name="follows", db_index=False)
    followed = models.ForeignKey(Player, models.CASCADE, related_name="+")

    class Meta:
        constraints = (models.UniqueConstraint(name="one_follow", fields=["follower", "followed"]),)


class Result(Game):
    """A ranked win, as the admin shows it."""

    class Meta:
        proxy = True
