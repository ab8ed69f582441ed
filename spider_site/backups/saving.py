"""Takes a backup: the database as it stood at one moment, however many people are playing."""

from pathlib import Path

from django.conf import settings
from django.db import DEFAULT_DB_ALIAS, connections, transaction
from django.db.backends.base.base import BaseDatabaseWrapper
from django.db.migrations.executor import MigrationExecutor
from django.db.migrations.loader import MigrationLoader

from spider_site.backups import files, rows
from spider_site.backups.files import KEY_TABLE, BackupError


def save(path: Path) -> None:
    live = connections[DEFAULT_DB_ALIAS]
    applied = known_migrations(live, "The database")
    if not applied:
        raise BackupError(
            f"There is nothing to back up in {live.settings_dict['NAME']}. "
            "Use the same SPIDER_DATA_DIR and DATABASE_URL as the server."
        )
    with files.draft_in(path.parent) as draft:
        if live.vendor == "sqlite":
            live.cursor().execute("VACUUM INTO %s", [str(draft)])
        else:
            _copy_postgresql(live, applied, draft)
        with files.opened(draft) as backup, backup.cursor() as cursor:
            cursor.execute(f"CREATE TABLE {KEY_TABLE} (secret_key TEXT NOT NULL)")
            cursor.execute(f"INSERT INTO {KEY_TABLE} VALUES (%s)", [settings.SECRET_KEY])
        files.publish(draft, path)


def known_migrations(database: BaseDatabaseWrapper, called: str) -> set[tuple[str, str]]:
    """Those applied to the database. Refuses one that a later release has changed."""
    loader = MigrationLoader(database)
    known = set(loader.disk_migrations).union(*(m.replaces for m in loader.replacements.values()))
    applied = set(loader.applied_migrations)
    if applied - known:
        raise BackupError(f"{called} comes from a later Spiderweb than this one. Upgrade first.")
    return applied


def _copy_postgresql(live: BaseDatabaseWrapper, applied: set[tuple[str, str]], draft: Path) -> None:
    # The tables are those of the database, which just after an upgrade is older than the code.
    with files.opened_as_default(draft) as backup:
        executor = MigrationExecutor(backup)
        everything = executor.migration_plan(executor.loader.graph.leaf_nodes())
        plan = [step for step in everything if (step[0].app_label, step[0].name) in applied]
        apps = executor.migrate(None, plan).apps
    with files.opened(draft) as backup, transaction.atomic():
        live.cursor().execute("SET TRANSACTION ISOLATION LEVEL REPEATABLE READ, READ ONLY")
        rows.into_sqlite(apps, live, backup)
