"""Ids for URLs, which cannot be guessed."""

from base64 import b64encode

from django.utils.crypto import get_random_string, salted_hmac

KEY_LENGTH = 12


def new_key() -> str:
    """71 random bits."""
    return get_random_string(KEY_LENGTH)


def key_from(secret: str) -> str:
    """The same key for the same secret, which the key does not give away."""
    digest = salted_hmac(__name__, secret, algorithm="sha256").digest()
    return b64encode(digest, altchars=b"Aa").decode()[:KEY_LENGTH]
