"""Finds wins with every card in sight: any win, a short one, or the proof that there is none."""

from collections.abc import Iterator
from functools import cache
from itertools import cycle
from time import thread_time
from typing import Literal, NamedTuple, cast

from games.engine import deals
from games.engine.deals import Deal
from games.engine.table import Move, View, is_won, opening, play_line
from games.solver.compiling import Array
from games.solver.proof.exhaust import exhaust
from games.solver.search.beam import new_beam
from games.solver.search.packing import pack_table, unpack_line
from games.solver.search.passes import NO_WIN, rows_needed, run_pass
from games.solver.search.styles import Style, style, variation

type Line = tuple[Move, ...]
type Result = Literal["won", "lost", "unknown"]

# These two hold a search under about 150 MB.
_MOST_WIDTH = 16_000
_MOST_NODES = 2_000_000

_FIRST_WIDTH = {1: 4, 2: 8, 4: 32}
_STYLES = ("fast", "careful", "fast", "lean")
_WIDENING = 1.6
_TUNED_PASSES = 12
_STEPS_A_WIDTH = 500
_FIRST_NODES = 3000
_PROOF_GROWTH = 8
_PROOF_SLOWDOWN = 1.5  # a larger search misses the processor's cache more often
# Before the last deal there are nearly always too many positions to visit.
_PROOF_SHARE, _PROOF_SHARE_WITH_STOCK = 0.6, 0.03
_PROOF_DELAY = 0.0003
# Width and hurry. The spare passes are for the few deals that the others do not win.
_PAR_PASSES = ((256, 0.95), (1250, 1.15))
_SPARE_PAR_PASSES = ((1000, 0.85), (2000, 0.7))
_USUAL_PACE = 7e-5  # seconds for each unit of a pass's width
_SHUFFLE_SECONDS = 0.25


class Verdict(NamedTuple):
    result: Result
    """`lost` is proved. `unknown` means only that the time ran out."""
    line: Line = ()


def solve(view: View, deal: Deal, seconds: float = 1.0) -> Verdict:
    """Whether a position can be won, and how. `seconds` is CPU time."""
    prepare()
    deadline = thread_time() + seconds
    position, pack = pack_table(view, deal)
    passes = _passes(position, pack, _suits(deal), deadline)
    proofs = _proofs(position, pack, deadline)
    share = _PROOF_SHARE_WITH_STOCK if view.stock else _PROOF_SHARE
    started, proving = thread_time(), 0.0
    verdict = next(passes)
    while verdict.result == "unknown" and (now := thread_time()) < deadline:
        if proving + _PROOF_DELAY < share * (now - started) and (proof := next(proofs, None)):
            verdict = proof
            proving += thread_time() - now
        else:
            verdict = next(passes)
    if verdict.result == "won":
        _replay(view, verdict.line, deal)
    return verdict


def winnable_deal(suits: int) -> tuple[Deal, Line]:
    """A secure shuffle and a line that wins it. `par` finds a shorter line."""
    _prepare_passes()
    while True:
        deal, deadline = deals.shuffled(suits), thread_time() + _SHUFFLE_SECONDS
        for verdict in _passes(*pack_table(opening(deal), deal), suits, deadline):
            if verdict.result == "won":
                return deal, _replay(opening(deal), verdict.line, deal)
            if thread_time() >= deadline:
                break


def par(deal: Deal, known: Line | None = None, seconds: float = 1.0) -> Line | None:
    """A short win, though seldom the shortest, and never longer than the `known` one.

    It takes about a tenth of a second, and finds the same line each time unless `seconds` run out.
    """
    _prepare_passes()
    view, deadline = opening(deal), thread_time() + seconds
    position, pack = pack_table(view, deal)
    lines: list[Line] = []
    for width, hurry in _PAR_PASSES + _SPARE_PAR_PASSES:
        needed = (width, hurry) in _PAR_PASSES or not lines
        if needed and thread_time() + _USUAL_PACE * width < deadline:
            line = one_pass(position, pack, style(f"short{_suits(deal)}", hurry), width)
            lines += [line] if line else []
    if known:
        lines.append(known)
    if not lines:
        return solve(view, deal, deadline - thread_time()).line or None
    return _replay(view, min(lines, key=len), deal)


def one_pass(position: Array, pack: Array, playing: Style, width: int) -> Line | None:
    return _limited_pass(position, pack, playing, width, _STEPS_A_WIDTH * (width + 4))[0]


def _limited_pass(
    position: Array, pack: Array, playing: Style, width: int, most_steps: int
) -> tuple[Line | None, int]:
    """Also returns how many steps it took. Each takes about the same time."""
    shape = playing.shape(width)
    beam = new_beam(rows_needed(shape), max(width, shape.pool), most_steps)
    beam.rows[0] = position[0]
    length = run_pass(beam, shape, playing.stages.copy(), pack[0])
    line = None if length == NO_WIN else unpack_line(beam.offers[:length].tolist())
    return line, int(cast(Array, beam.notes)["steps"])


@cache
def prepare() -> None:
    """Compiles or loads the kernels, so that no search's time is spent on that."""
    _prepare_passes()
    exhaust(*_any_table(), most_nodes=1)


@cache
def _prepare_passes() -> None:
    one_pass(*_any_table(), style("fast"), width=1)


def _any_table() -> tuple[Array, Array]:
    deal = deals.numbered(1, suits=1)
    return pack_table(opening(deal), deal)


def _passes(position: Array, pack: Array, suits: int, deadline: float) -> Iterator[Verdict]:
    """Ever wider passes in changing styles, each cut to the time that is left."""
    width, pace = _FIRST_WIDTH[suits], 0.0
    for turn, name in enumerate(cycle(_STYLES)):
        started = thread_time()
        most_steps = _STEPS_A_WIDTH * (width + 4)
        if pace:
            most_steps = max(1, min(most_steps, int((deadline - started) / pace)))
        playing = style(name) if turn < _TUNED_PASSES else variation(name, seed=turn)
        line, steps = _limited_pass(position, pack, playing, width, most_steps)
        pace = (thread_time() - started) / max(steps, 1)
        affordable = width * (deadline - thread_time()) / max(thread_time() - started, 1e-6)
        width = max(1, round(min(width * _WIDENING, affordable, _MOST_WIDTH)))
        yield Verdict("unknown") if line is None else Verdict("won", line)


def _proofs(position: Array, pack: Array, deadline: float) -> Iterator[Verdict]:
    """Ever larger exhaustive searches, until time or memory allows no larger one."""
    nodes, done = _FIRST_NODES, 0
    while nodes > done:
        started = thread_time()
        line, exhausted = exhaust(position, pack, nodes)
        pace = max(thread_time() - started, 1e-6) / nodes
        yield Verdict("lost" if exhausted else "unknown") if line is None else Verdict("won", line)
        affordable = int((deadline - thread_time()) / pace / _PROOF_SLOWDOWN)
        nodes, done = min(_PROOF_GROWTH * nodes, affordable, _MOST_NODES), nodes


def _replay(view: View, line: Line, deal: Deal) -> Line:
    if not is_won(play_line(view, line, deal)):
        raise AssertionError("The solver's line does not win.")
    return line


def _suits(deal: Deal) -> int:
    return len({card[1] for card in deal})
