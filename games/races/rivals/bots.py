"""A bot's run. It follows the hints, which know only the face-up cards, and never undoes."""

import random

from games.engine import state as engine
from games.engine.deals import Deal
from games.live.threads import Lane
from games.races.timeline import Step

SECONDS_A_MOVE = {"easy": 6.0, "steady": 3.5, "fast": 2.0}

_BOTS = Lane("bots", threads=1, queue=8)


def run(deal: Deal, pace: str, limit_ms: int) -> list[Step]:
    """Played out before the race starts. Raises `Busy`."""
    return _BOTS.wait_for(_play, deal, SECONDS_A_MOVE[pace], limit_ms)


def _play(deal: Deal, seconds: float, limit_ms: int) -> list[Step]:
    from games import solver

    state, ms, steps = engine.start(deal), 0, []
    while state.status == "playing" and ms < limit_ms:
        action = solver.hint(state.view, "quick").move or "resign"
        ms += round(1000 * seconds * random.uniform(0.5, 1.5))
        state = engine.apply(state, action)
        steps.append(Step(ms, action))
    return steps
