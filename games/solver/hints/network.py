"""A small network that judges how likely a described position is to be won by following hints.

The rows of a group's facts are summed and cut off at zero. The groups of each kind (columns, ranks,
suits, the table) are then added up, so their order cannot matter, and one more layer mixes them.
"""

from functools import cache
from pathlib import Path
from typing import Annotated

import numpy as np

from games.engine.deals import COLUMNS
from games.engine.table import FULL_RUN
from games.solver.compiling import Array, dtype_of, kernel, kernel_inline, signed
from games.solver.hints.features import FACTS, GROUPS, Description
from games.solver.hints.vectors import LANES, add_at_least, add_scaled, set_scaled

KINDS = 4


class Network:
    fact: Annotated[Array, np.float32, FACTS, LANES]
    mix: Annotated[Array, np.float32, KINDS, LANES, LANES]
    mix_bias: Annotated[Array, np.float32, LANES]
    verdict: Annotated[Array, np.float32, LANES]
    verdict_bias: Annotated[float, np.float32]


class Activity:
    """The layers of one judgement."""

    group: Annotated[Array, np.float32, GROUPS, LANES]
    kind: Annotated[Array, np.float32, KINDS, LANES]
    mixed: Annotated[Array, np.float32, KINDS, LANES]
    """Summed in parts, which the processor can work on at once. The total ends up in the first."""


NETWORK = dtype_of(Network)
ACTIVITY = dtype_of(Activity)


def network_file(suits: int) -> Path:
    return Path(__file__).parent.parent / "weights" / f"network{suits}.npz"


@cache
def trained_network(suits: int) -> Array:
    network = np.zeros(1, NETWORK)
    with np.load(network_file(suits)) as arrays:
        for name in Network.__annotations__:
            network[name] = arrays[name]
    return network


@kernel_inline
def kind_of(group: int) -> int:
    return signed(group >= COLUMNS) + (group >= COLUMNS + FULL_RUN) + (group == GROUPS - 1)


@kernel
def log_odds(network: Network, activity: Activity, description: Description) -> float:
    for kind in range(KINDS):
        set_scaled(activity.kind[kind], network.mix_bias, 0)
        set_scaled(activity.mixed[kind], network.mix_bias, 1 / KINDS)
    start = 0
    for group in range(GROUPS):
        total, end = activity.group[group], signed(description.ends[group])
        set_scaled(total, network.fact[description.facts[start]], 1)
        for index in range(start + 1, end):
            add_scaled(total, network.fact[description.facts[np.uint64(index)]], 1)
        add_at_least(activity.kind[kind_of(group)], total, 0)
        start = end
    for lane in range(LANES):
        for kind in range(KINDS):
            add_scaled(activity.mixed[kind], network.mix[kind, lane], activity.kind[kind, lane])
    for kind in range(1, KINDS):
        add_scaled(activity.mixed[0], activity.mixed[kind], 1)
    odds = network.verdict_bias
    for lane in range(LANES):
        odds += network.verdict[lane] * max(activity.mixed[0, lane], np.float32(0))
    return odds
