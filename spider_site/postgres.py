"""Sets up psycopg's pool, which only a server on PostgreSQL has installed."""

from django.core.exceptions import ImproperlyConfigured


def retry_steadily() -> None:
    """The pool doubles its pause after each failure, so play would resume minutes late."""
    try:
        from psycopg_pool.base import AttemptWithBackoff
    except ImportError:
        raise ImproperlyConfigured(
            'PostgreSQL needs its driver: pip install ".[postgres]"'
        ) from None
    AttemptWithBackoff.INITIAL_DELAY, AttemptWithBackoff.DELAY_BACKOFF = 0.1, 1
