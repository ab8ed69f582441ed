"""Starts the server of this or another checkout, and reads what it uses."""

import os
import sys
import tempfile
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from pathlib import Path

import psutil

from benchmarks.load.client import Racer, play
from tests.support.server import ROOT, Server
from tests.support.services import wait_until

SERVER_CORE, LOAD_CORE = sorted(os.sched_getaffinity(0))[:2]


class Meter:
    """Pins a server to its core, and reads what it uses."""

    def __init__(self, pid: int, port: int) -> None:
        self.port = port
        self._process = psutil.Process(pid)
        for thread in self._process.threads():
            with suppress(ProcessLookupError):  # a request's thread may just have ended
                os.sched_setaffinity(thread.id, {SERVER_CORE})

    def cpu(self) -> float:
        return sum(self._process.cpu_times()[:2])

    def megabytes(self) -> float:
        return float(self._process.memory_info().rss / 2**20)

    def wait_until_idle(self) -> None:
        while self._process.cpu_percent(1) > 50:
            pass

    async def cpu_for(self, racers: Sequence[Racer], moves: int, pause: float = 0) -> float:
        before = self.cpu()
        await play(racers, moves, pause)
        return self.cpu() - before


@dataclass(frozen=True)
class Checkout:
    folder: Path = ROOT
    scale: float = 1
    """The share of a measure's players that take part."""

    @property
    def one_socket(self) -> bool:
        """Another checkout's racers hold two sockets, which every release supports."""
        return bool(self.folder == ROOT)

    @property
    def python(self) -> str:
        """Another checkout runs in its own environment, with the versions that it locks."""
        return sys.executable if self.folder == ROOT else str(self.folder / ".venv/bin/python")

    def count(self, usual: int) -> int:
        return max(round(usual * self.scale), 1)

    @contextmanager
    def server(self, **env: str) -> Iterator[Meter]:
        with tempfile.TemporaryDirectory() as data:
            server = Server(data, SPIDER_RATE_LIMITS="off", PYTHONPATH=str(self.folder), **env)
            server.command = (self.python, str(self.folder / "manage.py"))
            with server:
                # Compiling the solver is no part of any measure.
                wait_until(lambda: "The solver is ready" in server.log(), 600)
                yield Meter(server.process.pid, server.port)
                if "Traceback" in server.log():
                    raise RuntimeError(server.log())
