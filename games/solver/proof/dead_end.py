"""Proves from the visible cards that only useless moves are left."""

from games.engine.table import View, is_won
from games.solver.proof.exhaust import exhaust
from games.solver.search.packing import pack_table

_MOST_NODES = 20_000


def is_dead_end(view: View) -> bool:
    """True only if it is certain that no moves can turn a card or complete a run."""
    if view.stock or is_won(view):
        return False
    return exhaust(*pack_table(view, None), _MOST_NODES, len(view.runs) + 1).exhausted
