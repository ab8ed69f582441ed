"""Deals, games and the log of actions."""

import secrets
from hashlib import sha256

import msgspec
from django.db import models
from django.urls import reverse
from django.utils import timezone

from games.accounts.keys import KEY_LENGTH, new_key
from games.accounts.models import Player
from games.engine import deals
from games.engine.state import START_SCORE
from games.engine.table import View, opening
from games.play.stored.fields import CardsField


def new_salt() -> str:
    return secrets.token_hex(16)


class Deal(models.Model):
    class Kind(models.TextChoices):
        FRESH = "fresh"
        NUMBERED = "numbered"
        CUSTOM = "custom"

    class Audience(models.TextChoices):
        EVERYONE = "everyone"
        FINISHERS = "finishers"
        NOBODY = "nobody"

    kind = models.CharField(max_length=8, choices=Kind)
    suits = models.PositiveSmallIntegerField()
    text = CardsField()
    """The 104 cards in dealing order. Secret: `access` says who may have them."""
    number = models.PositiveIntegerField(null=True, blank=True)
    par = models.PositiveSmallIntegerField(null=True, blank=True)
    """The length of the shortest win that the solver found."""
    salt = models.CharField(max_length=32, default=new_salt)
    closes_at = models.DateTimeField(null=True, blank=True)
    """Until then several people are playing this deal. None for a solo deal."""
    shown_to = models.CharField(max_length=9, choices=Audience, default=Audience.EVERYONE)
    """Who sees others' tables until it closes. Never a racer who is still playing."""

    @property
    def cards(self) -> deals.Deal:
        return deals.from_text(self.text)

    @property
    def fingerprint(self) -> str:
        """Shown from the start. With the salt and cards, it proves that they never changed."""
        return sha256(f"{self.salt} {self.text}".encode()).hexdigest()

    @property
    def is_contested(self) -> bool:
        return self.closes_at is not None and timezone.now() < self.closes_at


class SpareDeal(models.Model):
    """A fresh deal that waits in the stock. Nobody has seen it."""

    suits = models.PositiveSmallIntegerField()
    text = models.TextField()
    par = models.PositiveSmallIntegerField(null=True, blank=True)


class Game(models.Model):
    class Mode(models.TextChoices):
        SOLO = "solo"
        DAILY = "daily"
        RACE = "race"

    class UndoRule(models.TextChoices):
        FREE = "free"
        FAIR = "fair"
        NONE = "none"

    class Status(models.TextChoices):
        PLAYING = "playing"
        WON = "won"
        LOST = "lost"

    class Ruling(models.TextChoices):
        NONE = "", "Not looked at"
        HELD = "held"
        APPROVED = "approved"
        HIDDEN = "hidden"

    key = models.CharField(max_length=KEY_LENGTH, unique=True, default=new_key, editable=False)
    player = models.ForeignKey(Player, models.PROTECT, related_name="games", db_index=False)
    deal = models.ForeignKey(Deal, models.PROTECT, related_name="games")
    suits = models.PositiveSmallIntegerField()
    """The deal's, repeated here for the indexes of lists."""
    created_at = models.DateTimeField(default=timezone.now)
    position = models.JSONField(null=True, blank=True)
    """The table that it began on, if that was not the deal's opening. Read it as `first_view`."""
    packed = models.BooleanField(null=True, blank=True)
    """True once its log is a `PackedLog`, and None until then."""

    # The terms. With these, a race or a daily is enforced here without being known here.
    mode = models.CharField(max_length=5, choices=Mode, default=Mode.SOLO)
    undo_rule = models.CharField(max_length=4, choices=UndoRule, default=UndoRule.FREE)
    hints_allowed = models.BooleanField(default=True)
    starts_at = models.DateTimeField(null=True, blank=True)
    """No card is shown before this, and the clock never stops after. None for a solo game."""
    deadline = models.DateTimeField(null=True, blank=True)

    # What it counts for. Ask `outcome.outcome_of`, which reads these together.
    ranked = models.BooleanField(default=False)
    """Dealt as a solo game on a fresh deal, or as a first attempt at a daily."""
    practice = models.BooleanField(default=False)
    """A deal whose cards could be known, or a void race. It counts for nothing."""
    assisted = models.BooleanField(default=False)
    """The solver was asked."""
    shown = models.BooleanField(default=False)
    """The solver was left to play its win."""
    brought = models.BooleanField(default=False)
    """Begun as a guest who then signed in to an account that existed, so it is in no streak."""
    place = models.PositiveSmallIntegerField(null=True, blank=True)
    """In a settled race, among `out_of` racers."""
    out_of = models.PositiveSmallIntegerField(null=True, blank=True)
    hints = models.PositiveIntegerField(default=0)
    opened = models.BooleanField(default=False)
    """The player has been sent the cards. Kept only for games with a start time."""

    # The summary of the log up to `seq`. It is exact for a finished game. While a socket is open
    # it may lag by some seconds.
    status = models.CharField(max_length=7, choices=Status, default=Status.PLAYING)
    seq = models.PositiveIntegerField(default=0)
    moves = models.PositiveIntegerField(default=0)
    undos = models.PositiveIntegerField(default=0)
    score = models.IntegerField(default=START_SCORE)
    runs = models.PositiveSmallIntegerField(default=0)
    progress = models.PositiveSmallIntegerField(default=0)
    clock_ms = models.BigIntegerField(default=0)
    """The player's own clock, which stops for pauses in a solo game."""
    clock_at_ms = models.BigIntegerField(null=True, blank=True)
    """When it showed that."""
    clock_state = models.PositiveSmallIntegerField(null=True, blank=True)
    """See `clock`. An action that is later than `clock_at_ms` means that it runs."""
    attended_ms = models.BigIntegerField(null=True, blank=True)
    """When the player of a solo game was last known to be at the table, thinking."""
    wall_ms = models.BigIntegerField(default=0)
    """From the start to the last action, pauses included. Public boards use this."""
    played_at = models.DateTimeField(null=True, blank=True)
    """The time of the last action, and so for a finished game its end."""

    # For the boards.
    ruling = models.CharField(max_length=8, choices=Ruling, default=Ruling.NONE, blank=True)
    """A held or hidden win stays off the public boards."""
    tallied = models.BooleanField(default=False)
    """The boards have taken in this game's result. Clear it to have that done again."""

    class Meta:
        # An index on a summary column costs on the path of a move, so those are partial.
        indexes = (
            models.Index(name="game_by_player", fields=["player", "created_at"]),
            models.Index(
                name="game_finished",
                # With all that statistics and lists ask, since a player's games lie far apart.
                fields=[
                    *("player", "played_at", "suits", "mode", "status", "moves", "score"),
                    *("wall_ms", "undo_rule", "ranked", "practice", "hints", "assisted", "shown"),
                    *("brought", "ruling", "tallied", "place", "out_of", "id"),
                ],
                condition=~models.Q(status="playing"),
            ),
            models.Index(
                name="game_unfinished",
                fields=["player", "created_at"],
                condition=models.Q(status="playing"),
            ),
            models.Index(
                name="game_untallied",
                fields=["player"],
                condition=~models.Q(status="playing") & models.Q(ranked=True, tallied=False),
            ),
            models.Index(
                name="game_unpacked",
                fields=["played_at"],
                condition=~models.Q(status="playing") & models.Q(packed=None),
            ),
            models.Index(
                name="game_untouched",
                fields=["created_at"],
                condition=models.Q(mode="solo", moves=0),
            ),
            models.Index(name="game_ruled", fields=["ruling"], condition=~models.Q(ruling="")),
            models.Index(
                name="game_due",
                fields=["deadline"],
                condition=models.Q(status="playing", deadline__isnull=False),
            ),
            models.Index(
                name="game_live", fields=["played_at"], condition=models.Q(status="playing")
            ),
        )

    def __str__(self) -> str:
        return self.key

    def get_absolute_url(self) -> str:
        return reverse("game", args=[self.key])

    @property
    def is_over(self) -> bool:
        return self.status != self.Status.PLAYING

    @property
    def first_view(self) -> View:
        return msgspec.convert(self.position, View) if self.position else opening(self.deal.cards)


class Action(models.Model):
    """One row of the log, which is the truth about a game. The key lets one writer win a `seq`."""

    pk = models.CompositePrimaryKey("game", "seq")
    game = models.ForeignKey(Game, models.CASCADE, related_name="actions", db_index=False)
    seq = models.PositiveIntegerField()
    """The first action is 1."""
    code = models.SmallIntegerField()
    """See `log.CODES`."""
    at_ms = models.BigIntegerField()
    """Unix time."""
    clock_ms = models.BigIntegerField()


class PackedLog(models.Model):
    """All the actions of a finished game, which then has no `Action` rows."""

    game = models.OneToOneField(Game, models.CASCADE, primary_key=True, related_name="packed_log")
    data = models.BinaryField()
    """See `log.pack`."""
