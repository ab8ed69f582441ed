"""Ratings."""

from django.db import models

from games.accounts.models import Player

RACES_TO_SETTLE = 5
RIVALS_TO_SETTLE = 3
SETTLED = models.Q(races__gte=RACES_TO_SETTLE, rivals__gte=RIVALS_TO_SETTLE)
"""The ratings that are listed. The others are provisional."""


class Rating(models.Model):
    """A player's strength in one pool. Its history is with their races."""

    START = 1500
    START_DOUBT = 300

    player = models.ForeignKey(Player, models.CASCADE, related_name="ratings")
    suits = models.PositiveSmallIntegerField()
    format = models.CharField(max_length=9, default="full")
    mu = models.FloatField(default=START)
    sigma = models.FloatField(default=START_DOUBT)
    races = models.PositiveIntegerField(default=0)
    rivals = models.PositiveIntegerField(default=0)
    """How many different players those races were against."""

    class Meta:
        constraints = (
            models.UniqueConstraint(name="one_rating_a_pool", fields=["player", "suits", "format"]),
        )
        indexes = (
            models.Index(
                name="rating_of_pool", fields=["suits", "format", "-mu", "id"], condition=SETTLED
            ),
        )

    @property
    def value(self) -> int:
        return round(self.mu)

    @property
    def is_provisional(self) -> bool:
        return self.races < RACES_TO_SETTLE or self.rivals < RIVALS_TO_SETTLE
