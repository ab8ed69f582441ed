"""Reads that must agree with each other, such as a board's size, its order and its rows."""

from collections.abc import Iterator
from contextlib import contextmanager

from django.db import connection

# `atomic` would not do. It takes SQLite's write lock, and on PostgreSQL it sees each new commit.
_BEGIN = {
    "postgresql": "BEGIN ISOLATION LEVEL REPEATABLE READ, READ ONLY",
    "sqlite": "BEGIN DEFERRED",
}


@contextmanager
def at_one_moment() -> Iterator[None]:
    """All queries inside see the database as the first one did. None may write."""
    if connection.in_atomic_block:  # whose own isolation then applies
        yield
        return
    with connection.cursor() as cursor:
        cursor.execute(_BEGIN[connection.vendor])
        try:
            yield
        finally:
            cursor.execute("COMMIT")
