"""Fetches a row that a unique key picks out."""

from typing import TypeVar

from django.db.models import Model, QuerySet

M = TypeVar("M", bound=Model)


def one_or_none(rows: QuerySet[M]) -> M | None:
    """`first` orders by id, and PostgreSQL may then walk a whole table instead of using the key."""
    return next(iter(rows), None)
