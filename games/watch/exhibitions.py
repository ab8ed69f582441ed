"""Wins by the solver, which are shown on a server that has too few replays of people."""

from functools import cache
from pathlib import Path

import msgspec

from games.archive.frames import film_of_line
from games.engine import deals
from games.engine import state as engine
from games.engine.table import Move


class Exhibition(msgspec.Struct, frozen=True):
    suits: int
    number: int
    line: tuple[Move, ...]
    """From `solver.par`."""


_RECORDED = Path(__file__).with_suffix(".json").read_bytes()
BY_SUITS = {each.suits: each for each in msgspec.json.decode(_RECORDED, type=list[Exhibition])}


@cache
def encoded_film(exhibition: Exhibition) -> bytes:
    start = engine.start(deals.numbered(exhibition.number, exhibition.suits))
    return msgspec.json.encode(film_of_line(start, exhibition.line))
