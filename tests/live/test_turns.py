"""Only a few views compute at once, and no visitor has all the turns."""

from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager, nullcontext
from threading import Barrier, Event

import pytest

from games.live import turns
from games.live.refusal import Busy


@contextmanager
def busy(*visitors, doing=nullcontext):
    inside, done = Barrier(len(visitors) + 1), Event()

    def view(visitor):
        with turns.taking_turn(visitor), doing():
            inside.wait(60)
            done.wait(60)

    with ThreadPoolExecutor(len(visitors)) as threads:
        views = threads.map(view, visitors)
        inside.wait(60)
        try:
            yield
        finally:
            done.set()
        list(views)


def gets_a_turn(visitor):
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(turns, "_PATIENCE_SECONDS", 0)
        try:
            with turns.taking_turn(visitor):
                return True
        except Busy:
            return False


def test_one_visitor_cannot_take_the_last_turn_and_a_crowd_must_wait():
    with busy("hog", "hog"):
        assert (gets_a_turn("hog"), gets_a_turn("ada")) == (False, True)
        with busy("bo"):
            assert not gets_a_turn("ada")
    assert gets_a_turn("hog")


def test_views_that_rest_keep_nobody_waiting():
    with busy(*["hog"] * 10, doing=turns.resting):
        assert gets_a_turn("hog")
