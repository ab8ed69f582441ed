"""Styles of play: named weights from `weights/styles.json`, turned into prices for each stage.

A style weighs the opening, the stage before the last deal and the endgame, and blends the first two
for the stages between. docs/solver.md says what each weight means.
"""

import json
from functools import cache
from pathlib import Path
from typing import NamedTuple

import numpy as np

from games.engine.deals import COLUMNS, STOCK_ROWS
from games.engine.table import FULL_RUN
from games.solver.compiling import Array
from games.solver.search.layout import ACE, KING
from games.solver.search.packing import random_keys
from games.solver.search.passes import DEALING, PLAYING, Shape
from games.solver.search.scoring import LOADS, PRICES

type Weights = dict[str, dict[str, float]]

STYLES_FILE = Path(__file__).parent.parent / "weights" / "styles.json"
_COLUMN_KEYS = random_keys(2, COLUMNS)
_MISPLACED_LOAD = 8
_FAMILY_GROWTH = 0.4
_VARIATION = 0.45
# A variation waits longer for progress, and keeps fewer positions that are alike.
_THOROUGH = {"patience": 3, "last_patience": 3, "family": 0.4, "pool_family": 0.4}


class Style(NamedTuple):
    stages: Array
    """Prices, by deals left and by PLAYING or DEALING."""
    beam: dict[str, float]

    def shape(self, width: int) -> Shape:
        def cap(name: str) -> int:
            return max(1, round(self.beam[name] / 10 * float(width**_FAMILY_GROWTH)))

        return Shape(
            width=width,
            family_cap=cap("family"),
            pool=max(2, int(width * min(max(self.beam["pool_percent"], 30), 200) / 100)),
            pool_family_cap=cap("pool_family"),
            patience=max(1, round(self.beam["patience"])),
            last_patience=max(1, round(self.beam["last_patience"])),
        )


def read_weights() -> dict[str, Weights]:
    weights: dict[str, Weights] = json.loads(STYLES_FILE.read_text(encoding="utf-8"))
    return weights


@cache
def style(name: str, hurry: float = 1.0) -> Style:
    """`hurry` multiplies the price of a move. A wider beam can afford more of it."""
    weights = read_weights()[name]
    for stage in ("opening", "late", "endgame"):
        weights[stage]["move"] *= hurry
    return style_of(weights)


def variation(name: str, seed: int) -> Style:
    """A style with every weight scaled at random, for deals that the tuned ones all lose."""
    weights, rng = read_weights()[name], np.random.default_rng(seed)
    for part in ("opening", "late", "endgame", "dealing"):
        for weight in weights[part]:
            weights[part][weight] *= rng.lognormal(sigma=_VARIATION)
    for setting, factor in _THOROUGH.items():
        weights["beam"][setting] *= factor
    return style_of(weights)


def style_of(weights: Weights) -> Style:
    stages = np.zeros((STOCK_ROWS + 1, 2), PRICES)
    opening, late = weights["opening"], weights["late"]
    for stock, stage in enumerate(stages):
        early = (stock - 1) / (STOCK_ROWS - 1)
        blend = {name: early * opening[name] + (1 - early) * late[name] for name in opening}
        playing = blend if stock else weights["endgame"]
        _price_table(stage, playing)
        # The order of the columns matters only to a style that sees what will be dealt to them.
        sees_stock = stock and "dealing" in weights
        stage["column_key"] = _COLUMN_KEYS if sees_stock else _COLUMN_KEYS[0]
        if sees_stock:
            _price_next_deal(stage[PLAYING], playing)
            _price_next_deal(stage[DEALING], weights["dealing"])
            stage[DEALING]["empty"] = -weights["dealing"]["empty"] * np.arange(COLUMNS + 1)
        elif stock:
            stage[DEALING]["empty"] = -playing["empty_to_fill"] * np.arange(COLUMNS + 1)
    # As they stand, these suit a stock that is unknown.
    stages["load"] = (stages["curve"] * stages["column_percent"][..., None] / 100)[:, :, None]
    return Style(stages, weights["beam"])


def _price_table(prices: Array, weight: dict[str, float]) -> None:
    rank = np.arange(FULL_RUN)
    king, none = rank == KING, np.zeros(FULL_RUN)
    extra = weight["misplaced_king"] * king + weight["misplaced_ace"] * (rank == ACE)
    heavy = weight["king_load"] * king
    on_down, down_load = weight["on_face_down"] + extra, weight["face_down_load"] + heavy
    costs_and_loads = (  # in the order of the links
        (none, none),
        (
            weight["off_suit"] + weight["off_suit_by_rank"] * (rank - 6) / 6,
            none + weight.get("off_suit_load", 0),
        ),
        (np.where(king, weight["king_on_floor"], weight["on_floor"]), weight["floor_load"] + heavy),
        (weight["on_higher"] + extra, _MISPLACED_LOAD + heavy),
        (weight["on_lower"] + extra, _MISPLACED_LOAD + heavy),
        (on_down, down_load),
        (on_down + weight.get("face_down_fits", 0), down_load),
        (on_down + weight.get("face_down_is_lower", 0), down_load),
    )
    costs, loads = zip(*costs_and_loads, strict=True)
    prices["link"] = np.concatenate(costs)
    prices["link_load"] = np.maximum(np.concatenate(loads) + 0.5, 0)
    prices["empty"][:, 1:] = -weight["first_empty"] - weight["more_empty"] * np.arange(COLUMNS)
    prices["move"], prices["run"] = max(1, weight["move"]), -weight["run"]
    # A shifted sequence takes along neither load nor keys, so a style with detours has no
    # `off_suit_load` and no `dealing`.
    prices["detour"] = max(1, weight["detour"]) if "detour" in weight else 0
    flattening = np.exp(-np.arange(LOADS) / max(weight["column_scale"], 2))
    prices["column_percent"] = 100
    prices["curve"] = weight["column"] * (1 - flattening)


def _price_next_deal(prices: Array, weight: dict[str, float]) -> None:
    prices["column_percent"] += weight.get("column_percent", 0)
    for name in (
        "lands_suited",
        "lands_off_suit",
        "percent_if_free",
        "percent_if_king",
        "percent_if_later_king",
    ):
        prices[name] = weight[name]
