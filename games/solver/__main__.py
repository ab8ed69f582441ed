"""`python -m games.solver` compiles the kernels into their cache, and prints how far it is.

A line is a percentage, or `deals` once a fresh deal needs no more compiling.
"""

import gc
import os
from pathlib import Path
from typing import Any

from numba.core import event

from games import solver


class _Progress(event.Listener):
    def __init__(self) -> None:
        sources = Path(__file__).parent.rglob("*.py")
        self._kernels = sum(path.read_text().count("\n@kernel") for path in sources)
        self._compiled: set[object] = set()

    def on_start(self, event: Any) -> None:
        pass

    def on_end(self, event: Any) -> None:
        function = event.data["dispatcher"].py_func
        if function.__module__.startswith(solver.__name__):
            self._compiled.add(function)
            _say(min(100 * len(self._compiled) // self._kernels, 99))


def _say(line: object) -> None:
    try:
        print(line, flush=True)
    except BrokenPipeError:  # the server has stopped
        os._exit(0)


if __name__ == "__main__":
    gc.disable()  # the compiler makes millions of objects, and this process is soon over
    event.register("numba:compile", _Progress())  # type: ignore[no-untyped-call]
    solver.winnable_deal(1)
    _say("deals")
    solver.warm()
