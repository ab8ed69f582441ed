"""Which wins are beyond a person who cannot see the cards, and so wait for an administrator.

`benchmarks/blind_play.py` measures the games behind these limits, and docs/fair-play.md has them.
"""

from collections.abc import Iterator, Sequence
from statistics import median

from games.engine import state as engine
from games.engine.progress import is_tidy
from games.play.models import Game
from games.play.stored import log

QUICKEST_MOVE_MS = 250
NEAREST_TO_PAR = 1.1


def is_beyond_a_person(game: Game) -> bool:
    par = game.deal.par
    if par and not game.undos and game.moves < par * NEAREST_TO_PAR:
        return True
    # The median, so that no wait can hide a burst, and no short burst can spoil honest play.
    gaps = list(_thinking_times(game, log.read(game.pk)))
    return bool(gaps) and median(gaps) < QUICKEST_MOVE_MS


def _thinking_times(game: Game, actions: Sequence[log.Logged]) -> Iterator[int]:
    """Before each move and deal. Undo and redo repeat under a key, and "Finish it" tidies."""
    state, before = engine.start(game.deal.cards), None
    for each in actions:
        chosen = isinstance(each.action, tuple) or each.action == "deal"
        if chosen and before is not None and not is_tidy(state.view):
            yield each.at_ms - before
        state, before = engine.apply(state, each.action), each.at_ms
