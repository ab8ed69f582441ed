"""Finds the last position of a game that is known to be winnable."""

from collections.abc import Callable, Sequence
from itertools import accumulate
from time import thread_time
from typing import Literal, NamedTuple

from games.engine.deals import Deal
from games.engine.table import Move, View, opening, play
from games.solver.wins import Line, Verdict, prepare, solve

# Each round looks again, and for longer, at what the round before left open. These are the shares
# of the time that one position may take.
_ROUNDS = (1 / 200, 1 / 25, 1 / 3)


class Winnable(NamedTuple):
    depth: int
    """How many of the game's moves lead to the position."""
    line: Line
    """A win from there."""
    after: Literal["lost", "unknown"] | None
    """What is known of the game's next position, if it has one."""


def last_winnable(
    deal: Deal,
    line: Sequence[Move],
    seconds: float = 3.0,
    on_progress: Callable[[float], None] | None = None,
    start: View | None = None,
) -> Winnable | None:
    """None if no win was found even from the `start`, by default the opening.

    `seconds` is CPU time.
    Every position before a winnable one is winnable too, so the game can be searched by halving.
    """
    prepare()
    started = thread_time()
    views = list(
        accumulate(line, lambda view, move: play(view, move, deal), initial=start or opening(deal))
    )
    won, win, lost = -1, Verdict("unknown"), len(views)
    for share in _ROUNDS:
        # Players often ask while all is still well, so the first round starts from the end. Later
        # ones go on in growing strides from the last win, which is seldom far from the answer.
        doubted = lost
        depth, stride = (len(line), len(line)) if share == _ROUNDS[0] else (won + 1, 1)
        while won + 1 < doubted and (left := started + seconds - thread_time()) > 0:
            verdict = solve(views[depth], deal, min(seconds * share, left))
            if verdict.result == "won":
                won, win = depth, verdict
            else:
                doubted = depth
                lost = depth if verdict.result == "lost" else lost
            stride *= 2
            depth = min(won + stride, (won + doubted) // 2)
            if on_progress:
                on_progress(min((thread_time() - started) / seconds, 1.0))
    if on_progress:
        on_progress(1.0)
    if won < 0:
        return None
    after: Literal["lost", "unknown"] = "lost" if lost == won + 1 else "unknown"
    return Winnable(won, win.line, None if won == len(line) else after)
