"""Streams every row between PostgreSQL and a backup, in constant memory."""

from collections.abc import Iterable, Iterator, Sequence
from typing import Any

from django.apps.registry import Apps
from django.core.management.color import no_style
from django.db import models, transaction
from django.db.backends.base.base import BaseDatabaseWrapper
from tqdm import tqdm

_ROWS_A_FETCH = 10_000
# Both databases store these alike. Not converting them makes the copy of a log ten times faster.
_PLAIN = (models.IntegerField, models.CharField, models.TextField, models.ForeignKey)
_FOREIGN_KEYS = """
    SELECT conrelid::regclass::text, quote_ident(conname), pg_get_constraintdef(oid)
    FROM pg_constraint WHERE contype = 'f' AND conrelid = ANY(%s::regclass[])
"""


def into_sqlite(apps: Apps, source: BaseDatabaseWrapper, target: BaseDatabaseWrapper) -> None:
    with target.constraint_checks_disabled(), transaction.atomic(target.alias):
        for model in _stored(apps):
            marks = ", ".join("?" * len(model._meta.local_concrete_fields))
            target.connection.execute(f'DELETE FROM "{model._meta.db_table}"')
            target.connection.executemany(
                f"INSERT INTO {_columns(model)} VALUES ({marks})", _rows(model, source, target)
            )


def into_postgresql(apps: Apps, source: BaseDatabaseWrapper, target: BaseDatabaseWrapper) -> None:
    """Replaces all the rows there, or on any error none."""
    stored = _stored(apps)
    tables = [f'"{model._meta.db_table}"' for model in stored]
    with transaction.atomic(target.alias), target.cursor() as cursor:
        # Left in place, each key would queue a check for every row, in the server's memory.
        cursor.execute(_FOREIGN_KEYS, [tables])
        keys = cursor.fetchall()
        for table, name, _ in keys:
            cursor.execute(f"ALTER TABLE {table} DROP CONSTRAINT {name}")
        cursor.execute(f"TRUNCATE {', '.join(tables)}")
        for model in stored:
            with (
                target.wrap_database_errors,
                cursor.copy(f"COPY {_columns(model)} FROM STDIN") as copy,
            ):
                for row in _rows(model, source, target):
                    copy.write_row(row)
        for table, name, definition in keys:
            cursor.execute(f"ALTER TABLE {table} ADD CONSTRAINT {name} {definition}")
        for statement in target.ops.sequence_reset_sql(no_style(), stored):
            cursor.execute(statement)
        cursor.execute(f"ANALYZE {', '.join(tables)}")


def _stored(apps: Apps) -> list[type[models.Model]]:
    return [model for model in apps.get_models(include_auto_created=True) if not model._meta.proxy]


def _columns(model: type[models.Model]) -> str:
    names = ", ".join(f'"{field.column}"' for field in model._meta.local_concrete_fields)
    return f'"{model._meta.db_table}" ({names})'


def _is_plain(field: object) -> bool:
    return isinstance(field, _PLAIN) and not hasattr(field, "from_db_value")


def _rows(
    model: type[models.Model], source: BaseDatabaseWrapper, target: BaseDatabaseWrapper
) -> Iterable[Sequence[Any]]:
    fields = model._meta.local_concrete_fields
    query = model._base_manager.using(source.alias).order_by()
    rows = query.values_list(*(field.attname for field in fields)).iterator(_ROWS_A_FETCH)
    odd = [(at, field) for at, field in enumerate(fields) if not _is_plain(field)]

    def converted() -> Iterator[list[Any]]:
        for row in map(list, rows):
            for at, field in odd:
                row[at] = field.get_db_prep_save(row[at], target)
            yield row

    table = model._meta.db_table
    return tqdm(converted() if odd else rows, table, unit=" rows", disable=None, leave=False)
