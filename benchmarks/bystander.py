"""Someone who plays on in a process of their own, and notes how long each move waits."""

import multiprocessing
import time
from collections.abc import Iterator
from contextlib import contextmanager
from multiprocessing.connection import Connection

from tests.support.visitor import Visitor

TARGET_MS = 250
_PAUSE_SECONDS = 0.025


class Bystander:
    def __init__(self, url: str) -> None:
        self._pipe, theirs = multiprocessing.Pipe()
        context = multiprocessing.get_context("spawn")
        self._process = context.Process(target=_play, args=(url, theirs), daemon=True)
        self._process.start()

    def close(self) -> None:
        self._pipe.send("")
        self._process.join()

    @contextmanager
    def playing(self) -> Iterator[list[float]]:
        """After the block, the list holds the wait of each move in ms, shortest first."""
        waits: list[float] = []
        self._pipe.send("start")
        self._pipe.recv()
        yield waits
        self._pipe.send("stop")
        waits += sorted(self._pipe.recv())


def _play(url: str, pipe: Connection) -> None:
    visitor = Visitor(url)
    while pipe.recv():
        table, waits = visitor.table(visitor.new_game(deal=617)), list[float]()
        pipe.send("seated")
        while not waits or not pipe.poll(_PAUSE_SECONDS):
            began, seq = time.perf_counter(), table.state["seq"]
            table.send(table.request("undo" if seq % 2 else "deal"))
            while table.state["seq"] == seq:
                table.receive()
            waits.append(1000 * (time.perf_counter() - began))
        table.close()
        pipe.recv()
        pipe.send(waits)
