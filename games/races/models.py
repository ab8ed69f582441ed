"""Races, their racers, and the queue for a quick match."""

from functools import cached_property
from typing import Literal

from django.db import models
from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext, pgettext_lazy
from django.utils.translation import gettext_lazy as _

from games.accounts.keys import KEY_LENGTH, new_key
from games.accounts.models import Player
from games.play.clock import now_ms, to_ms
from games.play.models import Deal, Game
from games.play.outcome import Outcome, outcome_of
from games.races.lobby.codes import CODE_LENGTH
from games.races.terms import Format, WithTerms

type Phase = Literal["lobby", "countdown", "running", "over"]

MOST_RACERS = 16
"""In a lobby. An event's rounds have none, and hold more."""
MOST_RACERS_NOW = 8


def phase_of(starts_ms: int | None, ended: bool) -> Phase:
    if starts_ms is None:
        return "lobby"
    if ended:
        return "over"
    return "countdown" if now_ms() < starts_ms else "running"


class Race(WithTerms):
    class Kind(models.TextChoices):
        FRIENDS = "friends", _("Race")
        NOW = "now", _("Race now")
        RATED = "rated", _("Rated race")
        BOT = "bot", _("Bot race")
        CHALLENGE = "challenge", _("Challenge")
        EVENT = "event", _("Event round")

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
    listed = models.BooleanField(default=False)

    # Set at the start
    deal = models.OneToOneField(Deal, models.PROTECT, null=True, blank=True)
    starts_at = models.DateTimeField(null=True, blank=True)
    due_at = models.DateTimeField(null=True, blank=True)
    """When it ends if no player ends it: at the time limit, or when a recording wins. Secret."""

    # Set by `settle`
    ended_at = models.DateTimeField(null=True, blank=True)
    void = models.BooleanField(default=False)
    """Nobody moved or, in a rated race, someone did not. It gives no places and no rating."""

    series = models.CharField(max_length=KEY_LENGTH, default=new_key, db_index=True)
    """Shared by a race and its rematches."""
    rematch = models.OneToOneField(
        "self", models.SET_NULL, null=True, blank=True, related_name="previous"
    )

    class Meta:
        indexes = (
            models.Index(name="race_open", fields=["starts_at"], condition=models.Q(ended_at=None)),
            models.Index(name="race_by_pool", fields=["suits", "format", "-ended_at"]),
        )
        constraints = (
            # So those who press Race now at the same moment cannot miss each other.
            models.UniqueConstraint(
                name="one_gathering_a_pool",
                fields=["suits", "format"],
                condition=models.Q(kind="now", starts_at=None),
            ),
        )

    def __str__(self) -> str:
        return self.key

    def get_absolute_url(self) -> str:
        return reverse("race", args=[self.key])

    @property
    def starts_ms(self) -> int | None:
        return to_ms(self.starts_at) if self.starts_at else None

    @property
    def most_racers(self) -> int:
        return MOST_RACERS_NOW if self.kind == self.Kind.NOW else MOST_RACERS

    @property
    def phase(self) -> Phase:
        return phase_of(self.starts_ms, self.ended_at is not None)

    @property
    def is_rated(self) -> bool:
        return self.kind == self.Kind.RATED


class Racer(models.Model):
    """A player in a race or, with no player and no game, a recording. Its id is its seat."""

    class Pace(models.TextChoices):
        """A bot's level, from the weakest up."""

        NOVICE = "novice", pgettext_lazy("bot level", "Novice")
        EASY = "easy", pgettext_lazy("bot level", "Easy")
        STEADY = "steady", pgettext_lazy("bot level", "Steady")
        FAST = "fast", pgettext_lazy("bot level", "Fast")
        EXPERT = "expert", pgettext_lazy("bot level", "Expert")

    class Ending(models.TextChoices):
        FINISHED = "finished"
        RESIGNED = "resigned"
        GONE = "gone"
        """Stopped moving in a rated race."""
        STOPPED = "stopped"
        """The race ended before its time limit."""
        OUT_OF_TIME = "time"

    race = models.ForeignKey(Race, models.CASCADE, related_name="racers")
    player = models.ForeignKey(Player, models.PROTECT, null=True, blank=True, related_name="racers")
    game = models.OneToOneField(Game, models.PROTECT, null=True, blank=True)
    """Made at the start."""
    ready = models.BooleanField(default=False)
    waits_until = models.DateTimeField(null=True, blank=True)
    """Set for as long as they have a rematch's lobby open, and a little longer."""

    recording = models.JSONField(default=list, blank=True)
    """Pairs of a time on the race's clock and an action's code. Secret until the race is over."""
    pace = models.CharField(max_length=6, choices=Pace, blank=True)
    """Set for a bot."""
    nickname = models.CharField(max_length=24, blank=True)
    """Tells several bots apart."""
    source = models.ForeignKey(
        Game, models.PROTECT, null=True, blank=True, related_name="challenges"
    )
    """The game that the recording was made from."""
    marks = models.JSONField(default=list, blank=True)
    """Enough of their timeline to draw it: a recording's from the start, a player's at the end."""

    place = models.PositiveSmallIntegerField(null=True, blank=True)
    """From 1. A dead heat shares a place."""
    ending = models.CharField(max_length=8, choices=Ending, blank=True)
    reached_ms = models.BigIntegerField(null=True, blank=True)
    """When they first got as far as they ended. For a finisher, that is their time."""
    rating_before = models.IntegerField(null=True, blank=True)
    rating_after = models.IntegerField(null=True, blank=True)

    class Meta:
        ordering = ("pk",)
        indexes = (
            models.Index(
                name="racer_waiting",
                fields=["waits_until"],
                condition=models.Q(waits_until__isnull=False),
            ),
        )
        constraints = (
            # After the start, a guest who signs in can come to hold a second seat.
            models.UniqueConstraint(
                name="one_lobby_seat", fields=["race", "player"], condition=models.Q(game=None)
            ),
        )

    @cached_property
    def name(self) -> str:
        if self.player:
            return self.player.shown_name
        if self.source:
            return self.source.player.shown_name
        return gettext("%(name)s bot") % {"name": self.nickname or self.get_pace_display()}

    @property
    def role(self) -> Literal["member", "guest", "bot", "recording"]:
        if self.player:
            return "guest" if self.player.is_guest else "member"
        return "bot" if self.pace else "recording"

    @property
    def outcome(self) -> Outcome | None:
        return outcome_of(self.game) if self.game else None

    @property
    def rating_change(self) -> int | None:
        if self.rating_before is None or self.rating_after is None:
            return None
        return self.rating_after - self.rating_before


class Seek(models.Model):
    """One open socket that waits for a quick match."""

    player = models.ForeignKey(Player, models.CASCADE, related_name="seeks")
    suits = models.PositiveSmallIntegerField()
    format = models.CharField(max_length=9, choices=Format, default=Format.FULL)
    rating = models.IntegerField()
    created_at = models.DateTimeField(default=timezone.now)
    seen_at = models.DateTimeField(default=timezone.now)
    """Its worker keeps this fresh, so the seeks of a worker that died are passed over."""
