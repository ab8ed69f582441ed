"""A bot's game. It sees only the face-up cards and never undoes, and its level sets its skill."""

import random
from statistics import fmean
from typing import NamedTuple

from games.engine import state as engine
from games.engine.deals import Deal
from games.engine.state import Action
from games.play.solving import SolverLane
from games.races.models import Racer
from games.races.timeline import Step
lazy from games import solver

LEVELS = Racer.Pace.values
"""From the weakest up, like the solver's skills."""
MS_A_MOVE = dict(zip(LEVELS, (8000, 6000, 3500, 2000, 1500), strict=True))

# A person carries a plan out briskly, and stops to look at a new card, or for longer at ten.
_CARRYING_OUT, _NEW_CARD, _NEW_ROW, _GIVING_UP = 1.0, 2.2, 6.0, 8.0
_THOUGHT_FOR_A_PLANNED_MOVE = 0.25
_UNEVENNESS = 0.35

_BOTS = SolverLane("bots", threads=1, queue=32)


class Turn(NamedTuple):
    action: Action
    effort: float
    """How long it takes, beside the game's other actions."""


def run(deal: Deal, level: str, limit_ms: int) -> list[Step]:
    """Played out before the race starts, at the level's own pace. Raises `Busy`."""
    steps = timed(play(deal, level), MS_A_MOVE[level])
    in_time = sum(step.ms < limit_ms for step in steps)
    return steps[: in_time + 1]


def play(deal: Deal, level: str) -> list[Turn]:
    """A whole game. Raises `Busy`."""
    return _BOTS.wait_for(_play, deal, LEVELS.index(level))


def timed(turns: list[Turn], ms_a_move: float) -> list[Step]:
    unit, ms, steps = ms_a_move / fmean(turn.effort for turn in turns), 0, []
    for action, effort in turns:
        ms += round(unit * effort)
        steps.append(Step(ms, action))
    return steps


def _play(deal: Deal, skill: int) -> list[Turn]:
    state, plan, seed = engine.start(deal), None, random.getrandbits(62)
    turns: list[Turn] = []
    while state.status == "playing":
        move, _, new_plan = solver.hint(state.view, plan, solver.SKILLS[skill], seed)
        if move is None or new_plan is None:
            effort = _GIVING_UP
        elif new_plan is plan:
            effort = _CARRYING_OUT
        else:
            effort = _NEW_CARD if turns and turns[-1].action != "deal" else _NEW_ROW
            effort += _THOUGHT_FOR_A_PLANNED_MOVE * len(new_plan.moves)
        plan, action = new_plan, move or "resign"
        state = engine.apply(state, action)
        turns.append(Turn(action, effort * random.lognormvariate(0, _UNEVENNESS)))
    return turns
