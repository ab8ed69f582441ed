"""The short code that people read out across a room."""

import re
import unicodedata
from typing import Any

from django.db import IntegrityError, transaction
from django.utils.crypto import get_random_string

CODE_LENGTH = 6
EVENT_CODE_LENGTH = 5
"""Another length, so that one box takes both and no race has an event's code."""
# No vowels, so no words, and nothing that looks like 0 or 1.
_LETTERS = "BCDFGHJKMNPQRSTVWXZ23456789"
# What a Cyrillic or Greek keyboard has that looks the same.
_LOOK_ALIKES = str.maketrans("ВСНКМРТХΒΗΚΜΝΡΤΧΖ", "BCHKMPTXBHKMNPTXZ")  # noqa: RUF001


def save_with_code(row: Any, length: int) -> None:
    """Store a race or an event under a `code` that no other has."""
    while True:
        row.code = get_random_string(length, _LETTERS)
        try:
            with transaction.atomic():
                row.save()
            return
        except IntegrityError:
            if not type(row).objects.filter(code=row.code).exists():
                raise


def read_code(text: str) -> str:
    """Takes any case, spaces and separators."""
    capitals = unicodedata.normalize("NFKC", text).upper().translate(_LOOK_ALIKES)
    return re.sub(r"[^A-Z0-9]", "", capitals)
