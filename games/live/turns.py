"""Lets only a few views compute at once, so that no crowd of them keeps a move waiting.

Python runs one thread at a time, and a move needs it a dozen times. So its wait grows with the
number of busy threads. One visitor never has all the turns, which keeps others' pages quick too.
"""

import threading
from collections.abc import Iterator
from contextlib import contextmanager
from weakref import WeakValueDictionary

from django.db import connection
from django.utils.translation import gettext as _

from games.live.refusal import Busy

TURNS = 3
_TURNS_A_VISITOR = 2
_PATIENCE_SECONDS = 30

_everyone = threading.Semaphore(TURNS)
_visitors: WeakValueDictionary[str, threading.Semaphore] = WeakValueDictionary()
_thread = threading.local()


@contextmanager
def taking_turn(visitor: str) -> Iterator[None]:
    """Raises `Busy` if no turn comes."""
    gates = (_visitors.setdefault(visitor, threading.Semaphore(_TURNS_A_VISITOR)), _everyone)
    _thread.held = []
    try:
        for gate in gates:
            if not gate.acquire(timeout=_PATIENCE_SECONDS):
                raise Busy(_("The server is busy. Try again in a moment."))
            _thread.held.append(gate)
        yield
    finally:
        # Django would do this in `request_finished`, which is cancelled if the visitor has left.
        give_back_connection()
        while _thread.held:
            _thread.held.pop().release()


@contextmanager
def resting() -> Iterator[None]:
    """For a long wait: others get this thread's connection and its turn in the meantime."""
    give_back_connection()
    # Those who got the turn of a transaction might then wait for its locks.
    gates = [] if connection.in_atomic_block else getattr(_thread, "held", [])
    for gate in gates:
        gate.release()
    try:
        yield
    finally:
        for gate in gates:
            gate.acquire()


def give_back_connection() -> None:
    """To PostgreSQL's pool. A SQLite one is kept, since opening it costs more than a query."""
    if connection.vendor != "sqlite" and not connection.in_atomic_block:
        connection.close()
