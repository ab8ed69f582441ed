"""Turns the network's verdict on a plan into the chance that the coach's player wins.

The network learnt from a narrower player, and is a little too sure of the plans that it picks. So
its log odds are scaled and shifted, by amounts fitted for each number of suits and of deals left.
"""

import json
import math
from functools import cache
from pathlib import Path

from games.solver.hints.plans import Plan

CALIBRATION_FILE = Path(__file__).parent.parent / "weights" / "calibration.json"


def chance_of(plan: Plan, suits: int) -> float:
    scale, shift = read_calibration()[str(suits)][plan.tables[0].stock]
    return (1 + math.tanh((scale * plan.odds + shift) / 2)) / 2


@cache
def read_calibration() -> dict[str, list[list[float]]]:
    fitted: dict[str, list[list[float]]] = json.loads(CALIBRATION_FILE.read_text(encoding="utf-8"))
    return fitted
