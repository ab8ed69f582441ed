"""Sets up psycopg's pool, which only a server on PostgreSQL has installed."""

import atexit

from django.core.exceptions import ImproperlyConfigured
lazy from django.db import connection


def retry_steadily() -> None:
    """The pool doubles its pause after each failure, so play would resume minutes late."""
    try:
        from psycopg_pool.base import AttemptWithBackoff
    except ImportError:
        raise ImproperlyConfigured(
            'PostgreSQL needs its driver: pip install ".[postgres]"'
        ) from None
    AttemptWithBackoff.INITIAL_DELAY, AttemptWithBackoff.DELAY_BACKOFF = 0.1, 1


def close_at_exit() -> None:
    """The pool's finalizer comes too late to join its threads, and would print a traceback."""
    atexit.register(lambda: connection.close_pool())  # type: ignore[attr-defined]
