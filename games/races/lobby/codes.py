"""The short code that people read out across a room."""

import re
import unicodedata

from django.utils.crypto import get_random_string

CODE_LENGTH = 6
# No vowels, so no words, and nothing that looks like 0 or 1.
_LETTERS = "BCDFGHJKMNPQRSTVWXZ23456789"


def new_code() -> str:
    return get_random_string(CODE_LENGTH, _LETTERS)


def read_code(text: str) -> str:
    """Takes any case, spaces and separators."""
    return re.sub(r"[^A-Z0-9]", "", unicodedata.normalize("NFKC", text).upper())
