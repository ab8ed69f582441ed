"""Works on a backup file: as a draft that takes its place whole, and as a database."""

import os
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from django.contrib.contenttypes.models import ContentType
from django.db import DEFAULT_DB_ALIAS, connections
from django.db.backends.base.base import BaseDatabaseWrapper
from django.db.utils import ConnectionHandler

KEY_TABLE = "spiderweb_backup"
"""Marks a backup, and holds the secret key, without which every member would be signed out."""
_ALIAS = "backup"


class BackupError(Exception):
    """One line for the operator."""


@contextmanager
def draft_in(folder: Path) -> Iterator[Path]:
    """An empty file that only its owner can read. It is removed unless it was published."""
    with tempfile.TemporaryDirectory(prefix=".spiderweb-", dir=folder) as own_folder:
        draft = Path(own_folder) / "draft"
        draft.touch(mode=0o600)
        yield draft


def publish(draft: Path, path: Path) -> None:
    with draft.open("rb+") as written:
        os.fsync(written.fileno())
    draft.replace(path)


@contextmanager
def opened(draft: Path, alias: str = _ALIAS) -> Iterator[BaseDatabaseWrapper]:
    options = {"init_command": "PRAGMA synchronous=OFF; PRAGMA cache_size=-65536"}
    config = {"ENGINE": "django.db.backends.sqlite3", "NAME": draft, "OPTIONS": options}
    database = ConnectionHandler({DEFAULT_DB_ALIAS: config})[DEFAULT_DB_ALIAS]
    database.alias = alias
    connections[alias] = database
    try:
        yield database
    finally:
        database.close()
        del connections[alias]


@contextmanager
def opened_as_default(draft: Path) -> Iterator[BaseDatabaseWrapper]:
    """For migrating: a data migration that names no database must not reach the real one."""
    real = connections[DEFAULT_DB_ALIAS]
    try:
        with opened(draft, DEFAULT_DB_ALIAS) as database:
            yield database
    finally:
        connections[DEFAULT_DB_ALIAS] = real
        ContentType.objects.clear_cache()
