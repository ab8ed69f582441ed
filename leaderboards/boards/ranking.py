"""Places and pages, for any board. Equal figures share a place, and the next place is skipped."""

from dataclasses import dataclass, replace
from typing import Any, Self

from django.db.models import Count, OuterRef, Q, QuerySet, Subquery

from games.accounts.models import Player

PAGE_SIZE = 25


@dataclass(frozen=True)
class Board:
    rows: QuerySet[Any]
    """At most one for each `player`, with unlisted players too."""
    listed: Q
    order: tuple[str, ...]
    """The first field alone decides the place. The rest put ties in order."""
    related: tuple[str, ...] = ()
    """The columns that it shows of other tables, besides the player's key and name."""
    known_size: int | None = None
    """Saves counting the public rows, where that has been done."""

    @property
    def field(self) -> str:
        return self.order[0].lstrip("-")

    @property
    def public(self) -> QuerySet[Any]:
        return self.rows.filter(self.listed, self._has_figure)

    def size(self) -> int:
        return self.public.count() if self.known_size is None else self.known_size

    @property
    def _has_figure(self) -> Q:
        """A streak of none, or no time at all, takes no place."""
        return Q(**{f"{self.field}__gt": 0} if self._descends else {f"{self.field}__isnull": False})

    @property
    def _descends(self) -> bool:
        return self.order[0].startswith("-")

    def joined(self, rows: QuerySet[Any]) -> QuerySet[Any]:
        """Whole games and players would take longer to read than the board does to sort."""
        related = ("player__key", "player__name", *self.related)
        own = [field.name for field in rows.model._meta.fields]
        tables = {column.rpartition("__")[0] for column in related}
        return rows.select_related(*tables).only(*own, *related)

    def ids_between(self, start: int, end: int, total: int) -> list[int]:
        """Rows are skipped in the index, from whichever end of it is nearer."""
        ids = self.public.order_by(*self.order).values_list("pk", flat=True)
        if start <= total // 2:
            return list(ids[start:end])
        return list(ids.reverse()[max(total - end, 0) : total - start])

    def row_of(self, player: Player | None) -> Any:
        rows = self.joined(self.rows.filter(self._has_figure))
        # `first` would order by id, and PostgreSQL may then walk the whole table.
        return player and next(iter(rows.filter(player=player)), None)

    def among(self, player_ids: list[int]) -> Self:
        # Asked player by player, or SQLite may walk the whole board to find them.
        row = Subquery(self.rows.filter(player=OuterRef("pk")).values("pk"))
        ids = Player.objects.filter(pk__in=player_ids).values_list(row, flat=True)
        rows = self.rows.model._default_manager.filter(pk__in=list(ids))
        return replace(self, rows=rows, known_size=None)

    def count_ahead(self, row: Any) -> int:
        return self.compared(row, "gt" if self._descends else "lt").count()

    def count_tied_before(self, row: Any) -> int:
        """The fields after the first all ascend."""
        earlier = Q()
        for name in reversed(self.order[1:]):
            value = getattr(row, name)
            tied = Q(**{name: value}) & earlier if earlier else Q()
            earlier = Q(**{f"{name}__lt": value}) | tied
        return self.compared(row, "exact").filter(earlier).count()

    def compared(self, row: Any, lookup: str) -> QuerySet[Any]:
        """Without `_has_figure`, which SQLite would take for the bound of its search."""
        condition = {f"{self.field}__{lookup}": getattr(row, self.field)}
        return self.rows.filter(self.listed, **condition)


@dataclass(frozen=True)
class Placed:
    place: int
    row: Any
    is_own: bool
    listed: bool
    is_apart = False


@dataclass(frozen=True)
class Standing(Placed):
    """A viewer's own row. If it is not listed, the place is the one that it would take."""

    is_apart = True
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


def page(
    board: Board, viewer: Player | None, number: int, *, among: list[int] | None = None
) -> Page:
    """Call it `at_one_moment`. A number past the end gives the last page, as boards can shrink."""
    own_row = board.row_of(viewer)
    if among is not None:
        board = board.among(among)
    total = board.size()
    last = max(-(-total // PAGE_SIZE), 1)
    number = min(number, last)
    start = (number - 1) * PAGE_SIZE
    ids = board.ids_between(start, start + PAGE_SIZE, total)
    rows = board.joined(board.rows.model._default_manager.filter(pk__in=ids))
    lines: list[Placed] = []
    for position, row in enumerate(rows.order_by(*board.order), start + 1):
        if not lines:
            place = position - (board.count_tied_before(row) if start else 0)
        elif getattr(row, board.field) != getattr(lines[-1].row, board.field):
            place = position
        lines.append(Placed(place, row, is_own=row == own_row, listed=True))
    return Page(lines, number, last, total, own_row and standing(board, own_row, total))


def standing(board: Board, row: Any, total: int) -> Standing:
    level = board.compared(row, "exact")
    tied = level.aggregate(all=Count("*"), own=Count("pk", filter=Q(pk=row.pk)))
    listed = bool(tied["own"])
    ahead, others = board.count_ahead(row), total - listed
    behind = max(total - ahead - tied["all"], 0)
    return Standing(
        ahead + 1, row, True, listed, others + 1, 100 * behind // others if others else None
    )
