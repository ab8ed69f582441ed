"""A Player owns games. A User is a way to sign in as one; a guest has none."""

from typing import ClassVar

import msgspec
from django.contrib.auth import models as auth
from django.db import models
from django.utils import timezone

from games.accounts import names
from games.accounts.keys import KEY_LENGTH, new_key
from games.accounts.preferences import Preferences


class FoldedNameField(models.CharField):
    """Follows `username` through every insert, `createsuperuser` and `bulk_create` included."""

    def pre_save(self, model_instance: models.Model, add: bool) -> str:
        setattr(model_instance, self.attname, names.fold(vars(model_instance)["username"]))
        return str(super().pre_save(model_instance, add))


class UserManager(auth.UserManager["User"]):
    @classmethod
    def normalize_email(cls, email: str | None) -> str:
        """allauth looks for an address in lower case alone."""
        return (email or "").strip().lower()

    def get_by_natural_key(self, username: str | None) -> User:
        return self.get(folded_name=names.fold(username or ""))


class User(auth.AbstractUser):
    username = models.CharField("name", max_length=150, unique=True, validators=[names.validate])
    folded_name = FoldedNameField(max_length=150, unique=True, editable=False)
    """SQLite compares case only in ASCII, so uniqueness and sign-in use this."""
    email = models.EmailField(blank=True, db_index=True)
    first_name = last_name = None  # type: ignore[assignment]

    objects: ClassVar[UserManager] = UserManager()

    def get_full_name(self) -> str:
        return self.username

    get_short_name = get_full_name


class Player(models.Model):
    key = models.CharField(max_length=KEY_LENGTH, unique=True, default=new_key, editable=False)
    user = models.OneToOneField(User, models.SET_NULL, null=True, blank=True)
    name = models.CharField(max_length=150)
    watchable = models.BooleanField(default=True)
    """The one preference that lists filter by, so it has a column."""
    choices = models.JSONField(default=dict, blank=True)
    """The other preferences."""
    created_at = models.DateTimeField(default=timezone.now)
    visited_at = models.DateTimeField(default=timezone.now, editable=False)
    """Right to within a day, for a guest."""
    banned = models.BooleanField(default=False)
    deleted = models.BooleanField(default=False)
    """The row stays, without a name or a user, so that rivals' results stay whole."""
    merged_into = models.ForeignKey(
        "self", models.CASCADE, null=True, blank=True, editable=False, related_name="+"
    )
    """The account that this guest has just signed in to. The guest counts as deleted."""
    kept_until = models.DateTimeField(null=True, blank=True, db_index=True, editable=False)
    """After this a guest is cleared away, unless they have something to keep. None for others."""

    class Meta:
        indexes = (
            models.Index(
                name="guest_by_visit",
                fields=["visited_at"],
                condition=models.Q(user=None, deleted=False),
            ),
            models.Index(name="player_banned", fields=["id"], condition=models.Q(banned=True)),
        )

    def __str__(self) -> str:
        return self.name

    @property
    def shown_name(self) -> str:
        return names.shown(self.name)

    @property
    def is_guest(self) -> bool:
        return self.user_id is None and not self.deleted

    @property
    def is_listed(self) -> bool:
        """They appear on the public boards."""
        return not (self.is_guest or self.banned or self.deleted)

    @property
    def preferences(self) -> Preferences:
        return msgspec.convert({**self.choices, "watchable": self.watchable}, Preferences)


def preferences_of(player: Player | None) -> Preferences:
    return player.preferences if player else Preferences()
