"""Places and pages, for any board. Equal figures share a place, and the next place is skipped."""

from dataclasses import dataclass, replace
from typing import Any, Self

from django.db.models import QuerySet

PAGE_SIZE = 25


@dataclass(frozen=True)
class Board:
    rows: QuerySet[Any]
    """Those of listed players. Each has a `player`."""
    order: tuple[str, ...]
    """The first field alone decides the place. The rest put ties in order."""
    related: tuple[str, ...] = ("player",)

    @property
    def field(self) -> str:
        return self.order[0].lstrip("-")

    def among(self, player_ids: list[int]) -> Self:
        # Fetching the ids first keeps the database from walking the whole board in order.
        ids = list(self.rows.filter(player__in=player_ids).values_list("pk", flat=True))
        return replace(self, rows=self.rows.model._default_manager.filter(pk__in=ids))

    def count_ahead(self, row: Any) -> int:
        better = "gt" if self.order[0].startswith("-") else "lt"
        return self.rows.filter(**{f"{self.field}__{better}": getattr(row, self.field)}).count()


@dataclass(frozen=True)
class Placed:
    place: int
    row: Any


@dataclass(frozen=True)
class Standing(Placed):
    """A viewer's own row. If it is not listed, the place is the one that it would take."""

    listed: bool
    out_of: int
    ahead_of: int | None
    """The percentage of the others who did worse. None when there are no others."""


@dataclass(frozen=True)
class Page:
    lines: list[Placed]
    number: int
    last: int
    total: int
    own: Standing | None

    @property
    def own_is_elsewhere(self) -> bool:
        return bool(self.own and all(line.row != self.own.row for line in self.lines))

    @property
    def rows(self) -> list[Placed]:
        """The page's lines, with the viewer's own put in where it falls."""
        if not (self.own and self.own_is_elsewhere):
            return self.lines
        return sorted([self.own, *self.lines], key=lambda line: line.place)

    @property
    def own_page(self) -> int | None:
        """Where the viewer's place is, if that is on another page."""
        if not (self.own and self.own_is_elsewhere):
            return None
        number = min((self.own.place - 1) // PAGE_SIZE + 1, self.last)
        return number if number != self.number else None


def page(board: Board, number: int, own_row: Any = None) -> Page:
    """A number past the end gives the last page, since a board can shrink under a link."""
    total = board.rows.count()
    last = max(-(-total // PAGE_SIZE), 1)
    number = min(number, last)
    start = (number - 1) * PAGE_SIZE
    # The rows before the page are skipped in the index, and only the page is joined to players.
    ids = list(board.rows.order_by(*board.order).values_list("pk", flat=True)[start:][:PAGE_SIZE])
    rows = board.rows.model._default_manager.filter(pk__in=ids).select_related(*board.related)
    lines: list[Placed] = []
    for position, row in enumerate(rows.order_by(*board.order), start + 1):
        if not lines:
            place = board.count_ahead(row) + 1 if start else 1
        elif getattr(row, board.field) != getattr(lines[-1].row, board.field):
            place = position
        lines.append(Placed(place, row))
    return Page(lines, number, last, total, own_row and standing(board, own_row, total))


def standing(board: Board, row: Any, total: int) -> Standing:
    level = board.rows.filter(**{board.field: getattr(row, board.field)})
    listed = level.filter(pk=row.pk).exists()
    ahead, others = board.count_ahead(row), total - listed
    behind = max(total - ahead - level.count(), 0)
    return Standing(ahead + 1, row, listed, others + 1, 100 * behind // others if others else None)
