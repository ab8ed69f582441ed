"""The solver's place in a server: its lanes of threads, and its warm-up.

Each kind of work has its own lane, so that a long search never delays a hint or a new game.
`games.solver` is imported inside the functions that use it, since numba takes a second to load.
"""

import logging
import subprocess
import sys
from pathlib import Path
from threading import Event

from django.conf import settings
from filelock import FileLock

from games.live.refusal import Busy
from games.live.threads import Lane
from games.live.throttle import Limit
from games.play.models import Deal

logger = logging.getLogger(__name__)

DEALS = Lane("deals", threads=2, queue=64)
HINTS = Lane("hints", threads=2, queue=32)
PARS = Lane("pars", threads=1, queue=16)
SEARCHES = Lane("searches", threads=1, queue=4)
REVIEWS = Lane("reviews", threads=1, queue=8)

PARS_ASKED = Limit("requests for par", 120, 60)

warming_up = Event()

_PACKAGES = Path(__file__).resolve().parents[2]


def warm_up() -> None:
    """Compile in another process, where holding the GIL slows no page, and then load the cache."""
    warming_up.set()
    with FileLock(settings.DATA_DIR / "solver.lock"):  # workers take turns, so only one compiles
        compiling = [sys.executable, "-c", "import games.solver; games.solver.warm()"]
        subprocess.run(compiling, cwd=_PACKAGES, check=False)
    from games import solver

    solver.warm()
    warming_up.clear()
    logger.info("The solver is ready.")


def par_of(deal: Deal) -> int | None:
    """Worked out when it is first wanted, because it costs ten times what dealing does.

    None when no win was found, or the solver is busy.
    """
    if deal.par is None:
        try:
            deal.par = PARS.wait_for(_find_par, deal)
        except Busy:
            return None
        Deal.objects.filter(pk=deal.pk, par=None).update(par=deal.par)
    return deal.par


def _find_par(deal: Deal) -> int | None:
    from games import solver

    line = solver.par(deal.cards)
    return len(line) if line else None
