"""Runs the prototype of the solver, from a folder with `beam.py` and `fair.py`, on our deals."""

import sys
from importlib import import_module
from pathlib import Path
from typing import Any

from games.engine import deals
from games.engine.deals import Deal
from games.engine.table import Move


def load(folder: Path) -> None:
    sys.path.append(str(folder))
    warm_up = deals.numbered(1, suits=1)
    first_win(warm_up)


def first_win(deal: Deal) -> list[Move]:
    # It counts widths, not seconds. This many take it a little over a second.
    return import_module("beam").solve(_game(deal), max_width=12_000) or []


def par(deal: Deal) -> list[Move]:
    # At this width it takes about as long as our own.
    return import_module("beam").par(_game(deal), width=600) or []


def hinted_game(deal: Deal) -> list[Move]:
    moves: list[Move] = import_module("fair").play_game(_game(deal))[1]
    return moves


def _game(deal: Deal) -> dict[str, Any]:
    columns = [
        [*(deals.face_down_card(deal, place, depth) for depth in range(down)), card]
        for place, (down, card) in enumerate(
            zip(deals.FACE_DOWN, deals.face_up_row(deal), strict=True)
        )
    ]
    stock = list(deals.stock_cards(deal, deals.STOCK_ROWS))
    return {"suits": len({card[1] for card in deal}), "columns": columns, "stock": stock}
