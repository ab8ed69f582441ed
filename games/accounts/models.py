"""A Player owns games. A User is a way to sign in as one; a guest has none."""

import msgspec
from django.contrib.auth.models import AbstractUser
from django.db import models
from django.utils import timezone

from games.accounts.keys import KEY_LENGTH, new_key
from games.accounts.preferences import Preferences


class User(AbstractUser):
    pass


class Player(models.Model):
    key = models.CharField(max_length=KEY_LENGTH, unique=True, default=new_key, editable=False)
    user = models.OneToOneField(User, models.SET_NULL, null=True, blank=True)
    name = models.CharField(max_length=150)
    watchable = models.BooleanField(default=True)
    """The one preference that lists filter by, so it has a column."""
    choices = models.JSONField(default=dict, blank=True)
    """The other preferences."""
    created_at = models.DateTimeField(default=timezone.now)

    def __str__(self) -> str:
        return self.name

    @property
    def is_guest(self) -> bool:
        return self.user_id is None

    @property
    def preferences(self) -> Preferences:
        return msgspec.convert({**self.choices, "watchable": self.watchable}, Preferences)
