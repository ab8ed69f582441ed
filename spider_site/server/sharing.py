"""Without PostgreSQL and Redis, the players of two servers would never hear of each other."""

from functools import cache

from django.conf import settings
from django.core.exceptions import ImproperlyConfigured
from django.db import connection
from filelock import FileLock, Timeout


def missing_services() -> str:
    needs = {
        "DATABASE_URL to a PostgreSQL database": connection.vendor == "postgresql",
        "REDIS_URL to a Redis server": bool(settings.REDIS_URL),
    }
    return " and ".join(need for need, met in needs.items() if not met)


@cache
def claim_data_directory() -> object:
    """For as long as this process lives, unless it has the services to share it."""
    if not (missing := missing_services()):
        return None
    try:
        return FileLock(settings.DATA_DIR / "serve.lock", thread_local=False).acquire(
            blocking=False
        )
    except Timeout:
        raise ImproperlyConfigured(
            f"Another server is using {settings.DATA_DIR}. Stop it, or set {missing} for both."
        ) from None
