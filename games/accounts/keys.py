"""Ids for URLs, which cannot be guessed."""

from django.utils.crypto import get_random_string

KEY_LENGTH = 12


def new_key() -> str:
    """71 random bits."""
    return get_random_string(KEY_LENGTH)
