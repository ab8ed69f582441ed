"""The bots of Race now, timed so that the lead changes hands and the finish is close."""

import random
from statistics import fmean
from typing import NamedTuple

from games.play.models import Deal, Game
from games.races import timeline
from games.races.creating import recorded
from games.races.models import Racer
from games.races.rivals import bots
from games.races.terms import Terms
from games.races.timeline import Step


class _Style(NamedTuple):
    level: str
    speed: float
    """Beside the players' own."""
    hurry: float
    """Above 1 it starts fast and tires. Below, it saves itself for the end."""


_STYLES = (
    _Style(Racer.Pace.FAST, speed=1.1, hurry=0.85),
    _Style(Racer.Pace.FAST, speed=0.95, hurry=1.5),
    _Style(Racer.Pace.STEADY, speed=0.8, hurry=1.15),
)
_NICKNAMES = ("Anansi", "Arachne", "Itsy", "Weaver", "Widow", "Tara", "Silk", "Orb", "Skitter")
_FORM = (0.9, 1.1)
"""No bot runs the same twice."""
_LONGEST_PAUSE = 1.8
"""In average moves. At a slow pace, a long think would look like a lane that has stuck."""
_NEWCOMERS_MS_A_MOVE = 6000
_NEWCOMERS_MS = 180_000
_MS_A_MOVE = (700, 12_000)
_TRIAL_MS_A_MOVE = 1000


def pacemakers(terms: Terms, deal: Deal, count: int, usual: Game | None) -> list[Racer]:
    """Up to three unsaved bots, for players whose usual race was that game. Raises `Busy`."""
    if not count:
        return []
    ms_a_move = _keeping_up(usual) if usual else _NEWCOMERS_MS_A_MOVE
    racers, even_from_ms = [], usual.clock_ms if usual else _NEWCOMERS_MS
    for nickname, style in zip(random.sample(_NICKNAMES, count), _STYLES, strict=False):
        speed = style.speed * random.uniform(*_FORM)
        steps = [
            Step(round(ms * min(ms / even_from_ms, 1) ** (style.hurry - 1)), action)
            for ms, action in _steps(deal, style.level, ms_a_move / speed)
        ]
        racers.append(recorded(terms, deal, steps, pace=style.level, nickname=nickname))
    return racers


def _steps(deal: Deal, level: str, ms_a_move: float) -> list[Step]:
    turns = bots.play(deal.cards, level)
    longest = _LONGEST_PAUSE * fmean(turn.effort for turn in turns)
    return bots.timed(
        [turn._replace(effort=min(turn.effort, longest)) for turn in turns], ms_a_move
    )


def _keeping_up(game: Game) -> float:
    """The time a move at which a bot would have tied that game.

    It plays the same cards, since progress comes twice as fast on one deal as on another.
    """
    steps = _steps(game.deal, Racer.Pace.FAST, _TRIAL_MS_A_MOVE)
    marks = timeline.marks_of(Terms(game.suits), game.deal.cards, steps)
    as_far = min(game.progress, max(mark.progress for mark in marks))
    ms = next(mark.ms for mark in marks if mark.progress >= as_far)
    return min(max(_TRIAL_MS_A_MOVE * game.clock_ms / max(ms, 1), _MS_A_MOVE[0]), _MS_A_MOVE[1])
