"""Chooses the hint, so that following hints never comes back to a position.

A player asks afresh at every move, and the plan from the next table may differ. So a planner's move
is given only after its own advice has been followed, in thought, up to a move that cannot be taken
back. If that goes round in a circle, the next planner is tried, and last comes a rule that always
gets somewhere. Each hint thus either moves up that list or comes nearer to a final move.
"""

from typing import Literal, NamedTuple, TypeAlias

from games.engine.choices import legal_moves
from games.engine.table import DEAL, Move, View, can_deal, is_won
from games.solver.hints.planner import plan_for
from games.solver.hints.reasons import after, is_final, reason_for
from games.solver.proof.exhaust import exhaust
from games.solver.search.packing import pack_table
from games.solver.search.passes import Shape

Effort: TypeAlias = Literal["quick", "full"]

_NARROW = Shape(16, family_cap=4, pool=16, pool_family_cap=4, patience=4, last_patience=8)
_MEDIUM = Shape(60, family_cap=6, pool=60, pool_family_cap=6, patience=7, last_patience=12)
_WIDE = Shape(400, family_cap=12, pool=150, pool_family_cap=8, patience=25, last_patience=40)
_SHAPES = {"quick": (_MEDIUM, _NARROW), "full": (_WIDE, _MEDIUM, _NARROW)}
_LAST_RESORT_NODES = {"quick": 20_000, "full": 200_000}
_LONGEST_LOOK_AHEAD = 24


class Hint(NamedTuple):
    move: Move | None
    reason: str


def hint(view: View, effort: Effort = "full") -> Hint:
    """The same view always gets the same hint. `quick` is for playing whole games."""
    if is_won(view):
        return Hint(None, "The game is won.")
    for shape in _SHAPES[effort]:
        if _gets_somewhere(view, shape):
            return _hint_from(view, plan_for(view, shape))
    if view.stock:
        return _hint_from(view, (DEAL,) if can_deal(view) else (_filling_move(view), DEAL))
    # The shortest way is one move shorter from the next table, so this cannot circle either.
    outcome = exhaust(*pack_table(view, None), _LAST_RESORT_NODES[effort], len(view.runs) + 1)
    if outcome.line:
        return _hint_from(view, outcome.line)
    if outcome.exhausted:
        return Hint(None, "No moves from here can turn a card or complete a run.")
    return Hint(None, "No way was found to turn a card or complete a run, though there may be one.")


def _hint_from(view: View, plan: tuple[Move, ...]) -> Hint:
    return Hint(plan[0], reason_for(view, plan))


def _gets_somewhere(view: View, shape: Shape) -> bool:
    visited = {view}
    while len(visited) <= _LONGEST_LOOK_AHEAD and (plan := plan_for(view, shape)):
        if plan[0] == DEAL or is_final(view, plan[0]):
            return True
        view = after(view, plan[0])
        if view in visited:
            break
        visited.add(view)
    return False


def _filling_move(view: View) -> Move:
    """With ten cards or more on the table, some column has one to spare."""
    heights = [column.down + len(column.up) for column in view.columns]
    return max(
        (move for move in legal_moves(view) if heights[move[1]] == 0 < heights[move[0]] - move[2]),
        key=lambda move: (is_final(view, move), -move[2]),
    )
