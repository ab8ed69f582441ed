"""Finds and deletes the rows that nothing needs, whichever apps are installed above."""

from collections.abc import Collection, Iterator
from typing import Any

from django.db.models import CASCADE, SET_NULL, Exists, ForeignObjectRel, Model, OuterRef, QuerySet
from django.db.models.expressions import RawSQL


def unreferenced[Row: Model](rows: QuerySet[Row], on_delete: Any = None) -> QuerySet[Row]:
    """Those that no foreign key points at or, given `on_delete`, no key of that kind."""
    for link in _links_to(rows.model):
        if on_delete in (None, link.on_delete):
            referrers = link.field.model._base_manager.filter(**{link.field.name: OuterRef("pk")})
            rows = rows.filter(~Exists(referrers))
    return rows


def among(ids: Collection[int]) -> RawSQL:
    """For `__in`. The ORM would check each id, which costs more than deleting its row does."""
    return RawSQL(",".join([f"{pk:d}" for pk in ids]) or "NULL", [])


def delete_quickly[Row: Model](rows: QuerySet[Row]) -> None:
    """As `rows.delete()`, which would first load each row. A protected one fails the commit."""
    for link in _links_to(rows.model):
        referrers = link.field.model._base_manager.filter(**{f"{link.field.name}__in": rows})
        if link.on_delete is CASCADE:
            referrers.delete()
        elif link.on_delete is SET_NULL:
            referrers.update(**{link.field.name: None})
    rows._raw_delete(rows.db)


def _links_to(model: type[Model]) -> Iterator[ForeignObjectRel]:
    fields = model._meta.get_fields(include_hidden=True)
    return (link for link in fields if isinstance(link, ForeignObjectRel))
