"""Brings the database up to date, one server at a time, and says how far it is."""

import time
from typing import Any

from django.core.management import call_command
from django.core.management.commands import migrate as django_migrate
from django.db import connection
from django.db.migrations.executor import MigrationExecutor

_MIGRATION_LOCK = 0x5350_4944


def migrate() -> None:
    if connection.vendor == "postgresql":
        # The pool would wait out its timeout and then hide the reason.
        with connection.wrap_database_errors:
            own = connection.Database.connect(**connection.get_connection_params())  # type: ignore[attr-defined]
        with own:  # hosts that start together take turns; closing gives the lock back
            own.autocommit = True
            own.execute("SELECT pg_advisory_lock(%s)", [_MIGRATION_LOCK])
            apply_migrations()
    else:
        apply_migrations()
    connection.close()


def apply_migrations() -> None:
    executor = MigrationExecutor(connection)
    if steps := executor.migration_plan(executor.loader.graph.leaf_nodes()):
        upgrading = executor.loader.applied_migrations  # an empty database takes no time
        call_command(
            _Upgrade(len(steps)) if upgrading else "migrate", interactive=False, verbosity=0
        )


class _Upgrade(django_migrate.Command):
    def __init__(self, steps: int) -> None:
        super().__init__()
        self._steps, self._done, self._began = steps, 0, 0.0

    def migration_progress_callback(
        self, action: str, migration: Any = None, fake: Any = False
    ) -> None:
        if action == "apply_start":
            self._done, self._began = self._done + 1, time.monotonic()
            self.stdout.write(
                f"Upgrading the database, {self._done} of {self._steps}: {migration}", ending=""
            )
        elif action == "apply_success":
            self.stdout.write(f" ({time.monotonic() - self._began:.1f} s)")
        self.stdout.flush()
