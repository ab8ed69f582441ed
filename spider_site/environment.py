"""Reads the addresses that operators set, and says so when one is of the wrong kind."""

import os

from django.core.exceptions import ImproperlyConfigured


def url(name: str, *schemes: str) -> str:
    """Empty when the variable is not set."""
    value = os.environ.get(name, "").strip()
    starts = tuple(f"{scheme}://" for scheme in schemes)
    if value and not value.lower().startswith(starts):
        raise ImproperlyConfigured(f"{name} must start with {' or '.join(starts)}")
    return value


def count(name: str, default: int) -> int:
    value = os.environ.get(name, "").strip()
    if value and not value.isdecimal():
        raise ImproperlyConfigured(f"{name} must be a whole number, such as {default}")
    return int(value or default)
