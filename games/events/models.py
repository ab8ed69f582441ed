"""Events with their entrants and rounds, and clubs with their members."""

from datetime import timedelta
from hashlib import sha256
from typing import Literal

from django.db import models
from django.urls import reverse
from django.utils import timezone

from games.accounts.keys import KEY_LENGTH, new_key
from games.accounts.models import Player
from games.play.models import Game
from games.races.lobby.codes import EVENT_CODE_LENGTH
from games.races.models import Race
from games.races.terms import WithTerms

type Phase = Literal["lobby", "round", "break", "over"]

LONGEST_NAME = 60
MOST_ENTRANTS = 200
MOST_MEMBERS = 200
MOST_ROUNDS = 20
ENCORE_WITHIN = timedelta(hours=1)


class Club(models.Model):
    key = models.CharField(max_length=KEY_LENGTH, unique=True, default=new_key, editable=False)
    invitation = models.CharField(max_length=KEY_LENGTH, unique=True, default=new_key)
    """Whoever has it may join."""
    name = models.CharField(max_length=LONGEST_NAME)
    owner = models.ForeignKey(Player, models.PROTECT, related_name="owned_clubs")
    members: models.ManyToManyField[Player, Membership] = models.ManyToManyField(
        Player, through="Membership", related_name="clubs"
    )
    barred = models.ManyToManyField(Player, blank=True, related_name="barred_from_clubs")
    """Those whom the owner removed. The present invitation does not work for them."""
    season = models.PositiveIntegerField(default=1)
    created_at = models.DateTimeField(default=timezone.now)

    def __str__(self) -> str:
        return self.name

    def get_absolute_url(self) -> str:
        return reverse("club", args=[self.key])


class Membership(models.Model):
    club = models.ForeignKey(Club, models.CASCADE, related_name="memberships", db_index=False)
    player = models.ForeignKey(Player, models.CASCADE, related_name="memberships")
    joined_at = models.DateTimeField(default=timezone.now)

    class Meta:
        ordering = ("pk",)
        constraints = (models.UniqueConstraint(name="one_membership", fields=["club", "player"]),)


class Event(WithTerms):
    key = models.CharField(max_length=KEY_LENGTH, unique=True, default=new_key, editable=False)
    """Whoever has it may join or watch, unless the event is a club's."""
    code = models.CharField(max_length=EVENT_CODE_LENGTH, unique=True, null=True, blank=True)
    """Leads to the key, until a day after the end."""
    name = models.CharField(max_length=LONGEST_NAME)
    host = models.ForeignKey(
        Player, models.SET_NULL, null=True, blank=True, related_name="hosted_events"
    )
    version = models.PositiveIntegerField(default=0)
    """Counts changes, so that a worker can tell that it missed one."""
    created_at = models.DateTimeField(default=timezone.now)

    # The plan
    rounds = models.PositiveSmallIntegerField()
    break_seconds = models.PositiveSmallIntegerField()
    starts_at = models.DateTimeField(null=True, blank=True)
    """None if the first round waits for the host."""
    zone = models.CharField(max_length=64, default="UTC")
    """The host's time zone, in which a weekly event keeps its hour."""

    club = models.ForeignKey(Club, models.CASCADE, null=True, blank=True, related_name="events")
    weekly = models.BooleanField(default=False)
    """Passes to next week's event when this one ends."""
    season = models.PositiveIntegerField(null=True, blank=True)
    """The club's, when the event ended."""

    # How far it has come
    rounds_started = models.PositiveSmallIntegerField(default=0)
    rounds_scored = models.PositiveSmallIntegerField(default=0)
    next_at = models.DateTimeField(null=True, blank=True)
    """When the next round is due."""
    held = models.BooleanField(default=False)
    """The host has put off `next_at`."""
    ended_at = models.DateTimeField(null=True, blank=True)

    class Meta:
        indexes = (
            models.Index(name="event_open", fields=["next_at"], condition=models.Q(ended_at=None)),
        )

    def __str__(self) -> str:
        return self.name

    def get_absolute_url(self) -> str:
        return reverse("event", args=[self.key])

    @property
    def phase(self) -> Phase:
        if self.ended_at:
            return "over"
        if self.rounds_started > self.rounds_scored:
            return "round"
        return "break" if self.rounds_started else "lobby"

    @property
    def plan(self) -> str:
        """Changes when anything does that only a page shows, and the socket does not."""
        shown = (self.name, self.starts_at, self.break_seconds, self.terms)
        return sha256(repr(shown).encode()).hexdigest()[:8]

    @property
    def host_ids(self) -> set[int]:
        """A club's owner may run any of its events."""
        return set(filter(None, [self.host_id, self.club.owner_id if self.club else None]))

    @property
    def can_grow(self) -> bool:
        """One more round can be added, also just after the final podium."""
        if self.ended_at and not self.rounds_scored:
            return False
        is_fresh = not self.ended_at or timezone.now() - self.ended_at < ENCORE_WITHIN
        return is_fresh and self.rounds < MOST_ROUNDS


class Entrant(models.Model):
    class Status(models.TextChoices):
        IN = "in"
        LEFT = "left"
        REMOVED = "removed"

    event = models.ForeignKey(Event, models.CASCADE, related_name="entrants")
    player = models.ForeignKey(Player, models.PROTECT, related_name="entered")
    status = models.CharField(max_length=7, choices=Status, default=Status.IN)
    place = models.PositiveSmallIntegerField(null=True, blank=True)
    """In the final standings, for one who scored."""
    mark = ""
    """What the standings put after a name that another line has too."""

    class Meta:
        ordering = ("pk",)
        constraints = (
            # A guest who signs in can come to hold a second line of the standings, which is left.
            models.UniqueConstraint(
                name="one_entrant", fields=["event", "player"], condition=models.Q(status="in")
            ),
        )

    @property
    def name(self) -> str:
        return self.player.name + self.mark

    @property
    def shown_name(self) -> str:
        return self.player.shown_name + self.mark


class Round(models.Model):
    event = models.ForeignKey(Event, models.CASCADE, related_name="+", db_index=False)
    number = models.PositiveSmallIntegerField()
    race = models.OneToOneField(Race, models.PROTECT, related_name="round")

    class Meta:
        ordering = ("number",)
        constraints = (models.UniqueConstraint(name="one_round", fields=["event", "number"]),)


class Placing(models.Model):
    """An entrant's part in a round."""

    round = models.ForeignKey(Round, models.CASCADE, related_name="placings")
    entrant = models.ForeignKey(Entrant, models.CASCADE, related_name="placings")
    game = models.OneToOneField(Game, models.PROTECT, related_name="placing")
    place = models.PositiveSmallIntegerField(null=True, blank=True)
    """Set when the round is scored, for one who made a move."""
    seen_at = models.DateTimeField(null=True, blank=True)
    """When their table was last seen open. Kept only while others are waiting for them."""
