"""Is any useful move left? The answer uses no hidden card and names no move, so it is not help."""

from games.engine.table import View
from games.live.refusal import Busy
from games.play import solving
from games.play.messages import OutlookMessage
from games.play.timed import TimedGame
lazy from games.solver.proof.dead_end import is_dead_end

# Pages ask this unbidden, so one thread takes what it can and the rest goes unproved.
_PROOFS = solving.SolverLane("dead ends", threads=1, queue=32)


async def outlook(game: TimedGame) -> OutlookMessage:
    state = game.state
    try:
        dead_end = not state.view.stock and await _PROOFS.run(_is_dead_end, state.view)
    except Busy:
        dead_end = False
    return OutlookMessage(state.seq, dead_end)


def _is_dead_end(view: View) -> bool:
    """On the event loop, the first mention of the name would wait for the import."""
    return is_dead_end(view)
