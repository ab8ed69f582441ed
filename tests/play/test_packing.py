"""A finished game's log becomes one row, and nothing that reads or writes logs can tell."""

import signal
from concurrent.futures import ThreadPoolExecutor
from datetime import timedelta
from threading import Event

from django.db import connection
from hypothesis import given
from hypothesis import strategies as st

from games.play import timed
from games.play.clock import now_ms
from games.play.models import Action, Game, PackedLog
from games.play.stored import log, packing, storage
from games.play.stored.verification import faults
from tests.cards import won_game
from tests.support import factories
from tests.support.services import wait_until

LINE = won_game()["moves"]
TIMES = st.integers(0, 2**45)


def won_yesterday(player=None):
    return factories.win(factories.game(player), start_ms=now_ms() - 86_400_000)


@given(st.lists(st.tuples(st.sampled_from(list(log.ACTIONS)), TIMES, TIMES), min_size=1))
def test_any_codes_and_times_come_back_exactly(actions):
    assert log.unpack(log.pack(actions)) == actions


def test_stored_logs_stay_readable():
    stored = bytes.fromhex(
        "789c63bcca7084610e034b00e786ff0c0c310c8b81a404c37320b9982106483232fc03920c0cffa12400791a1037"
    )
    assert log.unpack(stored) == [(1, 1_800_000_000_000, 0), (1237, 1_800_000_002_500, 2400)]


def test_only_games_that_ended_a_while_ago_are_packed_and_they_read_as_before(db):
    old, new = won_yesterday(), factories.win(factories.game())
    unfinished = factories.play(factories.game(), LINE[:5], start_ms=1000)
    before = log.read_many([old.pk, new.pk, unfinished.pk])
    assert (packing.pack_some(), packing.pack_some()) == (1, 0)
    assert set(Action.objects.values_list("game", flat=True)) == {new.pk, unfinished.pk}
    assert log.read_many(before) == before
    assert log.reaches(old.pk, len(LINE))
    assert not log.reaches(old.pk, len(LINE) + 1)
    assert not any(map(faults, Game.objects.all()))
    PackedLog.objects.update(data=PackedLog.objects.get().data[:-9])
    assert faults(old) == ["the packed log is damaged"]


def test_a_tab_that_missed_the_ending_cannot_add_to_a_packed_log(db):
    game, other = factories.game(), timed.load(factories.game())
    stale = timed.load(game)
    factories.play(game, ["resign"], start_ms=1000)
    packing.pack_some()
    late, fine = (
        storage.entry_for(each.after("deal", 2000), "deal", 2000, with_summary=True)
        for each in (stale, other)
    )
    assert storage.commit([late, fine]) == [False, True]
    assert [each.action for each in log.read(game.pk)] == ["resign"]
    ending = storage.entry_for(stale.after("resign", 1000), "resign", 1000, with_summary=True)
    assert storage.commit([ending], in_doubt=True) == [True]


_DIE_WHILE_PACKING = """
import os, signal
from django.db import connection
from games.play.stored import packing

def die_after_deleting(execute, sql, *rest):
    execute(sql, *rest)
    if sql.startswith("DELETE"):
        os.kill(os.getpid(), signal.SIGKILL)

packing._SETTLED_AFTER *= -1000
with connection.execute_wrapper(die_after_deleting):
    packing.pack_some()
"""


def test_a_kill_in_the_middle_of_packing_loses_nothing(site):
    game = factories.win(factories.game(), start_ms=now_ms() - 100, step_ms=1)
    Game.objects.update(played_at=game.played_at + timedelta(hours=1))  # not due for the server
    assert site.run("shell", "--no-imports", "-c", _DIE_WHILE_PACKING).returncode == -signal.SIGKILL
    Game.objects.update(played_at=game.played_at)
    assert [each.action for each in log.read(game.pk)] == list(LINE)
    assert (PackedLog.objects.count(), faults(game)) == (0, [])


def test_a_reader_sees_whole_logs_while_the_server_packs_them(site):
    player, packed = factories.guest(), Event()
    ids = [factories.win(factories.game(player)).pk for _ in range(45)]
    whole = log.read_many(ids)

    def keep_reading():
        try:
            while not packed.wait(0.002):
                assert log.read_many(ids[::11]) == {pk: whole[pk] for pk in ids[::11]}
        finally:
            connection.close()

    with ThreadPoolExecutor(1) as threads:
        reader = threads.submit(keep_reading)
        Game.objects.update(played_at="2020-01-01T00:00Z")
        try:
            wait_until(lambda: not Action.objects.exists())
        finally:
            packed.set()
        reader.result()
    assert log.read_many(ids) == whole
