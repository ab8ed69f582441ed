"""Finds the rows that nothing needs, whichever apps are installed above."""

from typing import Any, TypeVar

from django.db.models import Exists, ForeignObjectRel, Model, OuterRef, QuerySet

Row = TypeVar("Row", bound=Model)


def unreferenced(rows: QuerySet[Row], on_delete: Any = None) -> QuerySet[Row]:
    """Those that no foreign key points at or, given `on_delete`, no key of that kind."""
    for link in rows.model._meta.get_fields(include_hidden=True):
        if isinstance(link, ForeignObjectRel) and on_delete in (None, link.on_delete):
            referrers = link.field.model._base_manager.filter(**{link.field.name: OuterRef("pk")})
            rows = rows.filter(~Exists(referrers))
    return rows
