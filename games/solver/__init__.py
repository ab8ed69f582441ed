"""Proves deals winnable, finds par, gives hints and reviews games. It knows only the engine.

Every function blocks, is thread-safe, releases the GIL while it searches, and is bounded in time
and memory. Importing the package loads numba, which is slow.
"""

from games.engine import deals
from games.engine.table import opening
from games.solver.coach.hindsight import Winnable, last_winnable
from games.solver.coach.review import Coaching, coach
from games.solver.hints.advice import Hint, hint
from games.solver.hints.plans import SKILLS, Plan
from games.solver.wins import Line, Verdict, par, prepare, solve, winnable_deal

__all__ = [
    "SKILLS",
    "Coaching",
    "Hint",
    "Line",
    "Plan",
    "Verdict",
    "Winnable",
    "coach",
    "hint",
    "last_winnable",
    "par",
    "solve",
    "warm",
    "winnable_deal",
]


def warm() -> None:
    """Compiles all kernels or loads them from the cache, those for a new game first."""
    prepare()
    hint(opening(deals.numbered(1, suits=1)))
