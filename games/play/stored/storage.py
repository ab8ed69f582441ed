"""Writes actions and summaries. The SQL is by hand because the ORM costs a fifth of a move."""

from collections.abc import Sequence
from datetime import datetime
from typing import NamedTuple

from django.db import IntegrityError, connection, transaction
from msgspec import Struct

from games.engine.progress import progress
from games.engine.state import Action
from games.play import models
from games.play.clock import Clock, from_ms
from games.play.stored import log
from games.play.timed import TimedGame


class Row(NamedTuple):
    game_id: int
    seq: int
    code: int
    at_ms: int
    clock_ms: int


class Summary(NamedTuple):
    status: str
    seq: int
    moves: int
    undos: int
    score: int
    runs: int
    progress: int
    clock_ms: int
    clock_at_ms: int
    clock_state: int
    wall_ms: int
    played_at: datetime | None


class Entry(Struct, frozen=True, gc=False):
    """Changes to one game, which are committed together."""

    game_id: int
    row: Row | None = None
    summary: Summary | None = None
    clock: Clock | None = None
    hints: int = 0


_INSERT = f"INSERT INTO {models.Action._meta.db_table} ({', '.join(Row._fields)}) VALUES "
_VALUES = f"({','.join(['%d'] * len(Row._fields))})"
_ANY_PACKED = f"SELECT 1 FROM {models.PackedLog._meta.db_table} WHERE game_id IN (%s)"
_UPDATE = (
    f"UPDATE {models.Game._meta.db_table} SET {', '.join(f'{f} = %s' for f in Summary._fields)} "
    "WHERE id = %s AND seq <= %s AND status = 'playing'"
)
_SET_CLOCK = (
    f"UPDATE {models.Game._meta.db_table} SET clock_ms = %s, clock_at_ms = %s, clock_state = %s "
    "WHERE id = %s AND (clock_ms, COALESCE(clock_at_ms, 0)) <= (%s, %s) AND status = 'playing'"
)
_COUNT_HINTS = (
    f"UPDATE {models.Game._meta.db_table} SET hints = hints + %s "
    "WHERE id = %s AND status = 'playing'"
)


def summarize(game: TimedGame) -> Summary:
    state, played = game.state, game.played_ms
    return Summary(
        status=state.status,
        seq=state.seq,
        moves=state.moves,
        undos=state.undos,
        score=state.score,
        runs=len(state.view.runs),
        progress=progress(state.view),
        clock_ms=game.clock.ms,
        clock_at_ms=game.clock.at,
        clock_state=game.clock.state,
        wall_ms=game.wall_ms,
        played_at=from_ms(played) if played else None,
    )


def entry_for(game: TimedGame, action: Action, now: int, *, with_summary: bool) -> Entry:
    """The record of an action that led to `game`. An ending always takes its summary along."""
    row = Row(game.id, game.state.seq, log.CODES[action], now, game.clock.ms)
    ended = game.state.status != "playing"
    return Entry(game.id, row, summarize(game) if with_summary or ended else None)


def commit(entries: Sequence[Entry], *, in_doubt: bool = False) -> list[bool]:
    """Store entries in one transaction, and say of each whether it was stored.

    An action whose `seq` is taken fails alone: the batch is halved until it is found. `in_doubt`
    means that an earlier try may have committed after all, so a row may be in its own way.
    """
    try:
        _write(entries)
    except IntegrityError:
        if len(entries) == 1:
            row = entries[0].row
            return [bool(in_doubt and row and _is_stored(row))]
        half = len(entries) // 2
        return commit(entries[:half], in_doubt=in_doubt) + commit(entries[half:], in_doubt=in_doubt)
    return [True] * len(entries)


def _is_stored(row: Row) -> bool:
    logged = log.Logged(log.ACTIONS[row.code], row.at_ms, row.clock_ms)
    return log.read(row.game_id)[row.seq - 1 : row.seq] == [logged]


def _write(entries: Sequence[Entry]) -> None:
    # Rows hold only integers, so they can be formatted into the statement. Sorting makes workers
    # take their locks in one order.
    rows = sorted(entry.row for entry in entries if entry.row)
    adapt = connection.ops.adapt_datetimefield_value
    summaries = [
        (*summary[:-1], adapt(summary.played_at), entry.game_id, summary.seq)
        for entry in entries
        if (summary := entry.summary)
    ]
    clocks = [(*each.clock, each.game_id, *each.clock[:2]) for each in entries if each.clock]
    hints = [(each.hints, each.game_id) for each in entries if each.hints]
    with transaction.atomic(), connection.cursor() as cursor:
        if rows:
            cursor.execute(_INSERT + ",".join([_VALUES % row for row in rows]))
            # A packed log has no row to hold its `seq` against a tab that missed the ending. This
            # comes after the insert, which has waited for any packing that was under way.
            cursor.execute(_ANY_PACKED % ",".join([f"{row.game_id:d}" for row in rows]))
            if cursor.fetchone():
                raise IntegrityError("That game is over.")
        if hints:  # before the summary that may end the game
            cursor.executemany(_COUNT_HINTS, hints)
        if summaries:
            cursor.executemany(_UPDATE, sorted(summaries, key=lambda summary: summary[-2]))
        if clocks:
            cursor.executemany(_SET_CLOCK, clocks)
