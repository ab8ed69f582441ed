"""Reads the variables that operators set, and says so when one is of the wrong kind."""

import os

from django.core.exceptions import ImproperlyConfigured


def text(name: str) -> str:
    """Empty when the variable is not set. django-environ would take a `$` for another variable."""
    return os.environ.get(name, "").strip()


def url(name: str, *schemes: str) -> str:
    value = text(name)
    starts = tuple(f"{scheme}://" for scheme in schemes)
    if value and not value.lower().startswith(starts):
        raise ImproperlyConfigured(f"{name} must start with {' or '.join(starts)}")
    return value


def count(name: str, default: int) -> int:
    value = text(name)
    if value and not value.isdecimal():
        raise ImproperlyConfigured(f"{name} must be a whole number, such as {default}")
    return int(value or default)


def choice(name: str, *choices: str) -> str:
    """In any case. The first choice is the default."""
    value = text(name).lower() or choices[0]
    if value not in choices:
        raise ImproperlyConfigured(f"{name} must be one of {', '.join(choices)}")
    return value
