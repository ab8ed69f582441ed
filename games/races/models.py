"""Races, their racers, and the queue for a quick match."""

from typing import Literal, TypeAlias

from django.db import models
from django.urls import reverse
from django.utils import timezone

from games.accounts.keys import KEY_LENGTH, new_key
from games.accounts.models import Player
from games.play.clock import now_ms, to_ms
from games.play.models import Deal, Game
from games.play.wording import write_suits
from games.races.lobby.codes import CODE_LENGTH

Phase: TypeAlias = Literal["lobby", "countdown", "running", "over"]

MOST_RACERS = 16
MOST_MINUTES = 180
USUAL_MINUTES = {1: 15, 2: 25, 4: 45}
"""By suit count."""


def phase_of(starts_ms: int | None, ended: bool) -> Phase:
    if starts_ms is None:
        return "lobby"
    if ended:
        return "over"
    return "countdown" if now_ms() < starts_ms else "running"


class Race(models.Model):
    class Kind(models.TextChoices):
        FRIENDS = "friends", "Race"
        RATED = "rated", "Rated race"
        BOT = "bot", "Bot race"
        CHALLENGE = "challenge", "Challenge"

    key = models.CharField(max_length=KEY_LENGTH, unique=True, default=new_key, editable=False)
    """Whoever has it may join or watch, so public pages show it only for a listed race."""
    code = models.CharField(max_length=CODE_LENGTH, unique=True, null=True, blank=True)
    """Leads to the key, until the race is over."""
    kind = models.CharField(max_length=9, choices=Kind, default=Kind.FRIENDS)
    host = models.ForeignKey(Player, models.SET_NULL, null=True, blank=True, related_name="hosted")
    barred = models.ManyToManyField(Player, blank=True, related_name="barred_from")
    """Those whom the host removed."""
    version = models.PositiveIntegerField(default=0)
    """Counts changes, so that a worker can tell that it missed one."""
    created_at = models.DateTimeField(default=timezone.now)

    # The terms
    suits = models.PositiveSmallIntegerField()
    number = models.PositiveIntegerField(null=True, blank=True)
    """None for a fresh deal."""
    undo_rule = models.CharField(max_length=4, choices=Game.UndoRule, default=Game.UndoRule.FREE)
    minutes = models.PositiveSmallIntegerField()
    hints_allowed = models.BooleanField(default=True)
    sealed = models.BooleanField(default=False)
    listed = models.BooleanField(default=False)

    # Set at the start
    deal = models.OneToOneField(Deal, models.PROTECT, null=True, blank=True)
    starts_at = models.DateTimeField(null=True, blank=True)

    # Set by `settle`
    ended_at = models.DateTimeField(null=True, blank=True)
    void = models.BooleanField(default=False)
    """A rated race that someone never opened. It gives no places and changes no rating."""

    series = models.CharField(max_length=KEY_LENGTH, default=new_key, db_index=True)
    """Shared by a race and its rematches."""
    rematch = models.OneToOneField(
        "self", models.SET_NULL, null=True, blank=True, related_name="previous"
    )

    class Meta:
        indexes = (
            models.Index(name="race_open", fields=["starts_at"], condition=models.Q(ended_at=None)),
        )

    def __str__(self) -> str:
        return self.key

    def get_absolute_url(self) -> str:
        return reverse("race", args=[self.key])

    @property
    def starts_ms(self) -> int | None:
        return to_ms(self.starts_at) if self.starts_at else None

    @property
    def limit_ms(self) -> int:
        return self.minutes * 60_000

    @property
    def phase(self) -> Phase:
        return phase_of(self.starts_ms, self.ended_at is not None)

    @property
    def terms(self) -> list[str]:
        usual_deal = "Recorded deal" if self.kind == self.Kind.CHALLENGE else "Fresh deal"
        return [
            write_suits(self.suits),
            f"Deal {self.number}" if self.number else usual_deal,
            f"{self.minutes} min",
            "No undo" if self.undo_rule == "none" else f"{self.get_undo_rule_display()} undo",
            "Hints on" if self.hints_allowed else "No hints",
            "Sealed tables" if self.sealed else "Open tables",
            "Listed" if self.listed else "Link only",
        ]


class Racer(models.Model):
    """A player in a race or, with no player and no game, a recording. Its id is its seat."""

    class Pace(models.TextChoices):
        EASY = "easy"
        STEADY = "steady"
        FAST = "fast"

    race = models.ForeignKey(Race, models.CASCADE, related_name="racers")
    player = models.ForeignKey(Player, models.PROTECT, null=True, blank=True, related_name="racers")
    game = models.OneToOneField(Game, models.PROTECT, null=True, blank=True)
    """Made at the start."""
    ready = models.BooleanField(default=False)

    recording = models.JSONField(default=list, blank=True)
    """Pairs of a time on the race's clock and an action's code. Secret until the race is over."""
    pace = models.CharField(max_length=6, choices=Pace, blank=True)
    """Set for a bot."""
    source = models.ForeignKey(
        Game, models.PROTECT, null=True, blank=True, related_name="challenges"
    )
    """The game that a challenge was recorded from."""

    place = models.PositiveSmallIntegerField(null=True, blank=True)
    """From 1. A dead heat shares a place."""
    rating_before = models.IntegerField(null=True, blank=True)
    rating_after = models.IntegerField(null=True, blank=True)

    class Meta:
        ordering = ("pk",)
        constraints = (
            # After the start, a guest who signs in can come to hold a second seat.
            models.UniqueConstraint(
                name="one_lobby_seat", fields=["race", "player"], condition=models.Q(game=None)
            ),
        )

    @property
    def name(self) -> str:
        if self.player:
            return self.player.name
        return self.source.player.name if self.source else f"{self.get_pace_display()} bot"

    @property
    def role(self) -> Literal["member", "guest", "bot", "recording"]:
        if self.player:
            return "guest" if self.player.is_guest else "member"
        return "bot" if self.pace else "recording"

    @property
    def rating_change(self) -> int | None:
        if self.rating_before is None or self.rating_after is None:
            return None
        return self.rating_after - self.rating_before


class Seek(models.Model):
    """One open socket that waits for a quick match."""

    player = models.ForeignKey(Player, models.CASCADE, related_name="seeks")
    suits = models.PositiveSmallIntegerField()
    rating = models.IntegerField()
    created_at = models.DateTimeField(default=timezone.now)
    seen_at = models.DateTimeField(default=timezone.now)
    """Its worker keeps this fresh, so the seeks of a worker that died are passed over."""
