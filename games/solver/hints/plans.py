"""A player's plan for a table, in the engine's terms, and the skills that players come in."""

import math
from functools import cache
from typing import NamedTuple, cast

from games.engine.foresight import tables_along, turning
from games.engine.table import DEAL, Move, Shift, View, is_won
from games.solver.compiling import Array
from games.solver.hints.lookahead import new_lookahead, write_plan
from games.solver.hints.network import trained_network
from games.solver.hints.planner import NO_PLAN, Planner, Whim, new_planner
from games.solver.hints.spelling import spell_out, turn_first
from games.solver.search.packing import pack_table, unpack_line
from games.solver.search.passes import Shape
from games.solver.search.styles import read_weights, style_of

_MOST_SEARCHES = 12
_ALL_BUT_WON = 5.0  # log odds


class Skill(NamedTuple):
    shape: Shape
    whim: float = 0.0
    """How far the player may misjudge a plan, in log odds."""
    detours: bool = True
    """Whether it sees at a glance how to shift a sequence of mixed suits."""
    looks_at: int = 1
    """How many plans it weighs by trying out the cards that they might turn."""


def _shape(width: int, family_cap: int, pool: int, pool_cap: int, patience: int) -> Shape:
    return Shape(width, family_cap, pool, pool_cap, patience, last_patience=2 * patience)


FULL = Skill(_shape(8000, 60, 400, 14, 14), looks_at=5)
COACH = Skill(_shape(800, 16, 150, 8, 10))
"""The player whose chance the coach gives. A review asks it for some 150 plans."""
GLANCE = Skill(_shape(60, 6, 60, 6, 6))
SKILLS = (
    Skill(_shape(1, 1, 4, 4, 1), whim=2.0, detours=False),
    Skill(_shape(3, 2, 8, 4, 2), whim=1.0, detours=False),
    Skill(_shape(8, 2, 12, 3, 3), whim=0.3),
    GLANCE._replace(whim=0.05),
    FULL,
)
"""From the weakest up."""
_SCOUT = Skill(_shape(20, 4, 20, 4, 4))
_STANDING = Skill(_shape(1, 1, 1, 1, 0))


class Plan(NamedTuple):
    moves: tuple[Move, ...]
    """They go on past a card that turns, for as long as they hold whatever it is."""
    tables: tuple[View, ...]
    """Before each move, and after the last."""
    odds: float
    """The network's log odds of a win from the end. Infinite at a win, and where play is stuck."""


def plan_for(view: View, suits: int, skill: Skill, seed: int = 0) -> Plan:
    """The best way to turn cards, to deal or to win. Failing those, it leads to a better table."""
    if skill.shape.width > GLANCE.shape.width:
        # A wide search takes longest on an open table, where there is least for it to gain.
        glanced = _search(view, suits, GLANCE, seed)
        if glanced.odds > _ALL_BUT_WON:
            return glanced
    return _search(view, suits, skill, seed)


def plan_to_deal(view: View, suits: int) -> Plan:
    """With no move made first."""
    return plan_for(view, suits, _STANDING)


def planner_for(suits: int, skill: Skill, seed: int = 0) -> Planner:
    whim = Whim(skill.whim, seed)
    return new_planner(skill.shape, _stages(skill.detours), whim, trained_network(suits))


def _search(view: View, suits: int, skill: Skill, seed: int) -> Plan:
    """After the last deal, one search may only lead to a better table. The next goes on from it."""
    planner = planner_for(suits, skill, seed)
    lookahead = new_lookahead(planner_for(suits, _SCOUT), skill.looks_at, view, suits)
    moves: list[Shift] = []
    tables: tuple[View, ...] = (view,)
    for _ in range(_MOST_SEARCHES):
        position, pack = pack_table(tables[-1], None)
        planner.beam.rows[0] = position[0]
        length, odds = write_plan(planner, lookahead, pack[0])
        if length == NO_PLAN:
            break
        steps = cast(tuple[Shift, ...], unpack_line(planner.beam.offers[:length].tolist()))
        leg, is_whole = spell_out(tables[-1], steps)
        leg = turn_first(tables[-1], leg)
        # A leg may cross an earlier one, and spelling both out together cuts the loop.
        moves = spell_out(view, moves + leg)[0] if moves else leg
        tables = tables_along(view, moves)
        end = tables[-1]
        if is_won(end):
            return Plan(tuple(moves), tables, math.inf)
        if is_whole and turning(end):
            return Plan(tuple(moves), tables, odds)
        if is_whole and end.stock:
            return Plan((*moves, DEAL), (*tables, end), odds)
        if not leg:
            break
    return Plan(tuple(moves), tables, -math.inf)


@cache
def _stages(detours: bool) -> Array:
    stages = style_of(read_weights()["unseen"]).stages
    stages["detour"] *= detours
    return stages
