"""The solver's place in a server: its lanes of threads, and its warm-up.

Each kind of work has its own lane, so that a long search never delays a hint or a new game.
`games.solver` is imported lazily, since numba takes a second to load.
"""

import logging
import subprocess
import sys
from collections.abc import Callable
from concurrent.futures import Future
from functools import cache, lru_cache
from pathlib import Path
from threading import Event, Thread

from django.conf import settings
from django.utils.translation import gettext as _
from filelock import FileLock

from games.engine import deals
from games.live.refusal import Busy
from games.live.threads import Lane
from games.play.models import Deal
lazy from games import solver

logger = logging.getLogger(__name__)


_PACKAGES = Path(__file__).resolve().parents[2]


class Part:
    """So much of the solver. Without a warm-up, as in a command, it compiles when it is used."""

    def __init__(self, name: str) -> None:
        self.name = name
        self.ready = Event()
        self.ready.set()


DEALING, WHOLE = Part("dealing"), Part("whole")
percent_compiled = 0


class Compiling(Busy):
    """Under a view this becomes a waiting page, which sends the request again by itself."""

    def __init__(self, part: Part) -> None:
        super().__init__(_("The solver is still starting. Try again in a moment."))
        self.part = part


class SolverLane(Lane):
    """A lane whose work begins when the part of the solver that it needs is compiled."""

    def __init__(self, name: str, threads: int, queue: int, needs: Part = WHOLE) -> None:
        super().__init__(name, threads, queue)
        self._needs = needs

    def submit[**P, T](self, call: Callable[P, T], *args: P.args, **kwargs: P.kwargs) -> Future[T]:
        def when_ready() -> T:
            self._needs.ready.wait()
            return call(*args, **kwargs)

        return super().submit(when_ready)

    def wait_for[**P, T](self, call: Callable[P, T], *args: P.args, **kwargs: P.kwargs) -> T:
        """Raises `Compiling` or `Busy`."""
        if not self._needs.ready.is_set():
            raise Compiling(self._needs)
        return super().wait_for(call, *args, **kwargs)


DEALS = SolverLane("deals", threads=2, queue=256, needs=DEALING)
PARS = SolverLane("pars", threads=1, queue=256, needs=DEALING)
STOCK = SolverLane("stock", threads=1, queue=1, needs=DEALING)
HINTS = SolverLane("hints", threads=2, queue=32)
SEARCHES = SolverLane("searches", threads=1, queue=4)
REVIEWS = SolverLane("reviews", threads=1, queue=8)


@cache
def warm_up() -> None:
    """Begin to compile the solver, unless this process has done so."""
    DEALING.ready.clear()
    WHOLE.ready.clear()
    Thread(target=_compile, daemon=True).start()


def _compile() -> None:
    """In another process, where holding the GIL slows no page. This one then loads the cache."""
    global percent_compiled
    command = [sys.executable, "-m", "games.solver"]
    try:
        with (
            FileLock(settings.DATA_DIR / "solver.lock"),  # workers take turns, so one compiles
            subprocess.Popen(command, cwd=_PACKAGES, stdout=subprocess.PIPE, text=True) as compiler,
        ):
            deal = solver.winnable_deal  # imports numba while that process compiles
            for line in compiler.stdout or ():
                if line.strip() == "deals":
                    deal(1)
                    DEALING.ready.set()
                else:
                    percent_compiled = int(line)
        solver.warm()
        logger.info("The solver is ready.")
    finally:  # after a failure, each use of the solver should show the error, and not wait for ever
        DEALING.ready.set()
        WHOLE.ready.set()


def par_of(deal: Deal) -> int | None:
    """None when no win was found. Raises `Compiling` or `Busy` for a deal that has no par yet."""
    if deal.par is None:
        deal.par = PARS.wait_for(find_par, deal.cards)
        Deal.objects.filter(pk=deal.pk, par=None).update(par=deal.par)
    return deal.par


@lru_cache(256)  # all the players of a race ask at once
def find_par(cards: deals.Deal) -> int | None:
    """It costs ten times what dealing does."""
    line = solver.par(cards)
    return len(line) if line else None
