"""Django's password hash, in a lane: it takes a third of a second, and needs no connection."""

import os
from typing import Any

from django.contrib.auth.hashers import PBKDF2PasswordHasher

from games.live.threads import Lane

_PASSWORDS = Lane("passwords", threads=min(os.cpu_count() or 1, 4), queue=400)


class Hasher(PBKDF2PasswordHasher):
    def encode(self, *args: Any, **kwargs: Any) -> str:
        return _PASSWORDS.wait_for(super().encode, *args, **kwargs)
