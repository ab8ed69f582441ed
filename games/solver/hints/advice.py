"""Chooses the hint, so that following hints never comes back to a position.

A plan is kept for as long as the player is on it. It repeats no table, and it leads to something
that cannot be taken back: a turned card, a deal or a completed run.
"""

import math
from typing import NamedTuple

from games.engine.choices import legal_moves
from games.engine.foresight import after, is_final, tables_along, turning
from games.engine.table import DEAL, Move, View, can_deal, is_won
from games.solver.hints.plans import FULL, Plan, Skill, plan_for
from games.solver.hints.reasons import Reason, reason_for
from games.solver.proof.exhaust import exhaust
from games.solver.search.packing import pack_table

_LAST_RESORT_NODES, _LAST_RESORT_NODES_A_WIDTH = 200_000, 200


class Hint(NamedTuple):
    move: Move | None
    reason: Reason
    plan: Plan | None = None
    """Hand it back with the next question."""


def hint(view: View, kept: Plan | None = None, skill: Skill = FULL, seed: int = 0) -> Hint:
    """The same question always gets the same hint. `seed` varies the whims of a weak player."""
    if is_won(view):
        return Hint(None, "won")
    if kept and view in kept.tables[: len(kept.moves)]:
        return _hint_from(view, kept)
    plan = plan_for(view, _suits_shown(view), skill, seed)
    if DEAL in plan.moves or turning(plan.tables[-1]):
        return _hint_from(view, plan)
    if plan.tables[-1].runs != view.runs:
        useful = [table.runs for table in plan.tables].index(plan.tables[-1].runs)
        return _hint_from(view, Plan(plan.moves[:useful], plan.tables[: useful + 1], plan.odds))
    if view.stock:
        return _hint_along(view, _way_to_deal(view))
    nodes = min(_LAST_RESORT_NODES, _LAST_RESORT_NODES_A_WIDTH * skill.shape.width)
    outcome = exhaust(*pack_table(view, None), nodes, len(view.runs) + 1)
    if outcome.line:
        return _hint_along(view, outcome.line)
    return Hint(None, "stuck" if outcome.exhausted else "none_found")


def _hint_from(view: View, plan: Plan) -> Hint:
    made = plan.tables.index(view)
    return Hint(plan.moves[made], reason_for(plan.moves[made:], plan.tables[made:]), plan)


def _hint_along(view: View, line: tuple[Move, ...]) -> Hint:
    return _hint_from(view, Plan(line, tables_along(view, line), -math.inf))


def _suits_shown(view: View) -> int:
    """Which game this looks like. A table that shows no third suit may as well have two."""
    shown = {card[1] for column in view.columns for card in column.up}.union(view.runs)
    return len(shown) if len(shown) < 3 else 4


def _way_to_deal(view: View) -> tuple[Move, ...]:
    """With ten cards or more on the table, some column has one to spare for an empty one."""
    if turning(view):
        return ()
    if can_deal(view):
        return (DEAL,)
    heights = [column.down + len(column.up) for column in view.columns]
    filling = max(
        (move for move in legal_moves(view) if heights[move[1]] == 0 < heights[move[0]] - move[2]),
        key=lambda move: (is_final(view, move), -move[2]),
    )
    return (filling, *_way_to_deal(after(view, filling)))
