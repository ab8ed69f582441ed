"""Brings the database up to date, one server at a time."""

from django.core.management import call_command
from django.db import connection

_MIGRATION_LOCK = 0x5350_4944


def migrate() -> None:
    if connection.vendor == "postgresql":
        # The pool would wait out its timeout and then hide the reason.
        with connection.wrap_database_errors:
            own = connection.Database.connect(**connection.get_connection_params())  # type: ignore[attr-defined]
        with own:  # hosts that start together take turns; closing gives the lock back
            own.autocommit = True
            own.execute("SELECT pg_advisory_lock(%s)", [_MIGRATION_LOCK])
            call_command("migrate", interactive=False, verbosity=0)
    else:
        call_command("migrate", interactive=False, verbosity=0)
    connection.close()
