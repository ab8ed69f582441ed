"""Inserts rows many times faster than `bulk_create`."""

import json
from datetime import UTC, datetime
from typing import Any

from django.core.management.color import no_style
from django.db import connection
from django.db.models import JSONField, Model

_ROWS_A_BATCH = 20_000


def moment(seconds: float) -> str:
    """A Unix time, in the form that Django stores in SQLite and that PostgreSQL reads as UTC."""
    return str(datetime.fromtimestamp(seconds, UTC).replace(tzinfo=None))


class Table:
    """Numbers its rows from 1. A column that a row leaves out gets its field's default."""

    def __init__(self, model: type[Model]) -> None:
        self.model = model
        self.count = 0
        self._rows: list[tuple[Any, ...]] = []
        self._defaults = {
            str(field.column): json.dumps(field.get_default())
            if isinstance(field, JSONField)
            else field.get_db_prep_save(field.get_default(), connection)
            for field in model._meta.concrete_fields
        }

    def add(self, **columns: Any) -> int:
        self.count += 1
        self._rows.append(tuple({**self._defaults, **columns, "id": self.count}.values()))
        if len(self._rows) == _ROWS_A_BATCH:
            self._flush()
        return self.count

    def finish(self) -> None:
        self._flush()
        with connection.cursor() as cursor:
            for statement in connection.ops.sequence_reset_sql(no_style(), [self.model]):
                cursor.execute(statement)

    def _flush(self) -> None:
        rows, self._rows = self._rows, []
        columns = ", ".join(map(connection.ops.quote_name, self._defaults))
        target = f"{self.model._meta.db_table} ({columns})"
        with connection.cursor() as cursor:
            if connection.vendor == "postgresql":
                with cursor.copy(f"COPY {target} FROM STDIN") as copy:
                    for row in rows:
                        copy.write_row(row)
            else:
                marks = ", ".join(["%s"] * len(self._defaults))
                cursor.executemany(f"INSERT INTO {target} VALUES ({marks})", rows)
