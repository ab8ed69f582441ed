"""Reads a game's log, and names the codes that actions are stored as."""

from itertools import product
from typing import NamedTuple

from django.db import connection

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


_SELECT = (
    f"SELECT code, at_ms, clock_ms FROM {models.Action._meta.db_table} "
    "WHERE game_id = %s ORDER BY seq"
)


class Logged(NamedTuple):
    action: Action
    at_ms: int
    clock_ms: int


def read(game_id: int) -> list[Logged]:
    with connection.cursor() as cursor:  # the ORM would take longer than replaying the game does
        cursor.execute(_SELECT, [game_id])
        return [Logged(ACTIONS[code], at, clock) for code, at, clock in cursor.fetchall()]


def reaches(game_id: int, seq: int) -> bool:
    return models.Action.objects.filter(game_id=game_id, seq=seq).exists()
