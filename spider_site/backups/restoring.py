"""Brings a backup back. It is checked and migrated as a copy, before anything is replaced."""

import shutil
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import NamedTuple

from django.apps import apps
from django.conf import settings
from django.db import DEFAULT_DB_ALIAS, DatabaseError, OperationalError, connection, connections
from django.utils import timezone
from filelock import FileLock, Timeout

from games.accounts.models import Player, User
from games.play.models import SpareDeal
from spider_site import database
from spider_site.backups import files, rows, saving
from spider_site.backups.files import KEY_TABLE, BackupError

_SQLITE_FILES = ("", "-wal", "-shm")
_OTHER_CLIENTS = """
    SELECT count(*) FROM pg_stat_activity
    WHERE datname = current_database() AND usename IS NOT NULL AND pid <> pg_backend_pid()
"""


class Restored(NamedTuple):
    secret_key: str
    replaced: Path | None
    """Where the data that was there before is kept."""


def restore(path: Path, *, replace: bool) -> Restored:
    sqlite = connection.vendor == "sqlite"
    name = connection.settings_dict["NAME"]
    folder = Path(name).parent if sqlite else settings.DATA_DIR
    with path.open("rb") as source, _no_server(), files.draft_in(folder) as draft:
        in_use = _holds_data()
        if in_use and not replace:
            raise BackupError(
                f"The database {name} already holds data. "
                "Add --replace to set that aside and restore anyway."
            )
        with draft.open("wb") as copy:
            shutil.copyfileobj(source, copy)
        secret_key = _check_and_migrate(draft, str(path))
        replaced = _set_aside() if in_use else None
        if sqlite:
            connection.close()
            for suffix in _SQLITE_FILES[1:]:  # an old log would be replayed into the new file
                Path(f"{name}{suffix}").unlink(missing_ok=True)
            files.publish(draft, Path(name))
        else:
            database.migrate()
            with files.opened(draft) as backup:
                rows.into_postgresql(apps, backup, connections[DEFAULT_DB_ALIAS])
        (settings.DATA_DIR / "secret_key").write_text(secret_key)
    return Restored(secret_key, replaced)


@contextmanager
def _no_server() -> Iterator[None]:
    try:
        lock = FileLock(settings.DATA_DIR / "serve.lock").acquire(blocking=False)
    except Timeout:
        raise BackupError(f"A server is using {settings.DATA_DIR}. Stop it first.") from None
    with lock:
        if connection.vendor == "postgresql":  # its servers may be on other hosts
            with connection.cursor() as cursor:
                cursor.execute(_OTHER_CLIENTS)
                if cursor.fetchone() != (0,):
                    raise BackupError(
                        "A server or another client is using the database. Stop it first."
                    )
        yield


def _holds_data() -> bool:
    try:
        tables = connection.introspection.table_names()
        return any(m._meta.db_table in tables and m.objects.exists() for m in (Player, User))
    except DatabaseError as error:
        if not _is_damage(error):
            raise
        return True


def _check_and_migrate(draft: Path, called: str) -> str:
    """Returns the backup's secret key."""
    with files.opened_as_default(draft) as backup:
        try:
            with backup.cursor() as cursor:
                if KEY_TABLE not in backup.introspection.table_names(cursor):
                    raise BackupError(f"{called} is not a Spiderweb backup.")
                if (found := cursor.execute("PRAGMA quick_check(1)").fetchone()[0]) != "ok":
                    raise DatabaseError(found.splitlines()[-1])
                (secret_key,) = cursor.execute(f"SELECT secret_key FROM {KEY_TABLE}").fetchone()
                cursor.execute(f"DROP TABLE {KEY_TABLE}")
        except DatabaseError as error:
            raise BackupError(f"{called} is damaged, or is not a backup: {error}.") from error
        saving.known_migrations(backup, called)
        database.apply_migrations()
        SpareDeal.objects.all().delete()  # people may have played them since the backup
    return str(secret_key)


def _set_aside() -> Path:
    aside: Path = settings.DATA_DIR / f"replaced-{timezone.now():%Y%m%d-%H%M%S-%f}.backup"
    try:
        saving.save(aside)
    except DatabaseError as error:
        if not _is_damage(error):
            raise
        connection.close()
        aside = aside.with_suffix(".damaged")
        for suffix in _SQLITE_FILES:
            if (part := Path(f"{connection.settings_dict['NAME']}{suffix}")).exists():
                shutil.move(part, f"{aside}{suffix}")
    return aside


def _is_damage(error: DatabaseError) -> bool:
    """A damaged SQLite file is a usual reason to restore. A full disk is an OperationalError."""
    return connection.vendor == "sqlite" and not isinstance(error, OperationalError)
