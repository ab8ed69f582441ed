"""Reads a game's log, and names the codes that actions are stored as.

A game in play has a row for each action. Soon after its end, `packing` turns them into one.
"""

import struct
import zlib
from collections.abc import Collection, Iterator, Sequence
from itertools import accumulate, groupby, pairwise, product
from operator import add, itemgetter
from typing import Any, NamedTuple

from django.db import connection
from django.db.models import OuterRef, Subquery
from django.db.models.functions import Coalesce

from games.engine.deals import COLUMNS
from games.engine.state import Action
from games.engine.table import FULL_RUN
from games.play import models

# These numbers are in every database. Add to them, and never change one.
CODES: dict[Action, int] = {"deal": 1, "undo": 2, "redo": 3, "restart": 4, "resign": 5, "expire": 6}
CODES |= {
    (source, target, count): 100 * count + 10 * source + target
    for source, target, count in product(range(COLUMNS), range(COLUMNS), range(1, FULL_RUN))
}
ACTIONS = {code: action for action, code in CODES.items()}

type Stored = tuple[int, int, int]
"""An action's code, Unix time and clock."""

# By hand, since the ORM would take longer than replaying the game does.
_ROWS = (
    f"SELECT game_id, code, at_ms, clock_ms FROM {models.Action._meta.db_table} "
    "WHERE game_id IN (%s) ORDER BY game_id, seq"
)
_PACKED = f"SELECT game_id, data FROM {models.PackedLog._meta.db_table} WHERE game_id IN (%s)"
_WIDTH = 8


class Logged(NamedTuple):
    action: Action
    at_ms: int
    clock_ms: int


def read(game_id: int) -> list[Logged]:
    return read_many([game_id])[game_id]


def read_many(game_ids: Collection[int]) -> dict[int, list[Logged]]:
    # Rows first: they vanish all at once, and only in the commit that stores their packed form.
    found = rows_of(game_ids)
    packed = packed_of([game_id for game_id in game_ids if game_id not in found])
    found |= {game_id: unpack(data) for game_id, data in packed.items()}
    return {
        game_id: [Logged(ACTIONS[code], at, clock) for code, at, clock in found.get(game_id, ())]
        for game_id in game_ids
    }


def codes_of(game_ids: Collection[int]) -> dict[int, Sequence[int]]:
    """Without their times, which is many times faster. A game with no action is left out."""
    found: dict[int, Sequence[int]] = {
        game_id: [row[0] for row in rows] for game_id, rows in rows_of(game_ids).items()
    }
    packed = packed_of([game_id for game_id in game_ids if game_id not in found])
    return found | {game_id: next(_columns(data)) for game_id, data in packed.items()}


def reaches(game_id: int, seq: int) -> bool:
    return (
        models.Game.objects.alias(newest=newest_seq()).filter(pk=game_id, newest__gte=seq).exists()
    )


def newest_seq(**filters: object) -> Coalesce:
    """For a query on games, whose own `seq` may lag until they are over."""
    rows = models.Action.objects.filter(game=OuterRef("pk"), **filters)
    return Coalesce(Subquery(rows.order_by("-seq").values("seq")[:1]), "seq")


def rows_of(game_ids: Collection[int]) -> dict[int, list[Stored]]:
    games = groupby(_select(_ROWS, game_ids), itemgetter(0))
    return {game_id: [row[1:] for row in rows] for game_id, rows in games}


def packed_of(game_ids: Collection[int]) -> dict[int, bytes]:
    return dict(_select(_PACKED, game_ids))


def pack(actions: Sequence[Stored]) -> bytes:
    """About four bytes for an action. This format is in every database: never change it.

    Three columns of 64-bit numbers: codes, steps of the time, and how far the clock's steps differ
    from those. All first bytes come first, then all second ones, so that the zeros lie together.
    """
    codes, times, clocks = zip(*actions, strict=True)
    steps = [later - earlier for earlier, later in pairwise((0, *times))]
    lags = [clock - at for clock, at in zip(clocks, times, strict=True)]
    slips = [later - earlier for earlier, later in pairwise((0, *lags))]
    raw = struct.pack(f"<{3 * len(actions)}q", *codes, *steps, *slips)
    return zlib.compress(b"".join(raw[byte::_WIDTH] for byte in range(_WIDTH)))


def unpack(data: bytes) -> list[Stored]:
    """Raises `zlib.error` if the data is damaged."""
    codes, steps, slips = _columns(data)
    times = list(accumulate(steps))
    return list(zip(codes, times, map(add, times, accumulate(slips), strict=True), strict=True))


def _columns(data: bytes) -> Iterator[Sequence[int]]:
    planes = zlib.decompress(data)
    plane = len(planes) // _WIDTH
    length = plane // 3
    for start in range(0, plane, length):
        raw = bytearray(_WIDTH * length)
        for byte, at in enumerate(range(start, len(planes), plane)):
            raw[byte::_WIDTH] = planes[at : at + length]
        yield struct.unpack(f"<{length}q", raw)


def _select(query: str, game_ids: Collection[int]) -> list[Any]:
    if not game_ids:
        return []
    with connection.cursor() as cursor:
        cursor.execute(query % ",".join([f"{game_id:d}" for game_id in game_ids]))
        return list(cursor.fetchall())
