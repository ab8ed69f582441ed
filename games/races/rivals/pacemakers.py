"""The bots of Race now, timed so that the lead changes hands and the finish is close."""

import random
from statistics import fmean
from typing import NamedTuple

from games.play.models import Deal
from games.races import timeline
from games.races.creating import recorded
from games.races.models import Racer
from games.races.rivals import bots
from games.races.terms import Terms
from games.races.timeline import Step


class Pace(NamedTuple):
    """So much progress in so much time."""

    progress: int
    ms: int

    @property
    def rate(self) -> float:
        return self.progress / self.ms


class _Style(NamedTuple):
    level: str
    speed: float
    """Beside the players' own."""
    hurry: float
    """Above 1 it starts fast and tires. Below, it saves itself for the end."""


_STYLES = (
    _Style(Racer.Pace.FAST, speed=1.15, hurry=0.85),
    _Style(Racer.Pace.FAST, speed=0.95, hurry=1.5),
    _Style(Racer.Pace.STEADY, speed=0.8, hurry=1.15),
)
_NICKNAMES = ("Anansi", "Arachne", "Itsy", "Weaver", "Widow", "Tara", "Silk", "Orb", "Skitter")
_FORM = (0.9, 1.1)
"""No bot runs the same twice."""
_LONGEST_PAUSE = 1.8
"""In average moves. At a slow pace, a long think would look like a lane that has stuck."""
_NEWCOMERS_MS_A_MOVE = 6500
_NEWCOMERS_MS = 180_000
_MS_A_MOVE = (700, 12_000)
_TRIAL_MS_A_MOVE = 1000


def pacemakers(terms: Terms, deal: Deal, count: int, pace: Pace | None) -> list[Racer]:
    """Up to three unsaved bots. Raises `Busy`."""
    racers, level_at_ms = [], pace.ms if pace else _NEWCOMERS_MS
    for nickname, style in zip(random.sample(_NICKNAMES, count), _STYLES, strict=False):
        turns = bots.play(deal.cards, style.level)
        longest = _LONGEST_PAUSE * fmean(turn.effort for turn in turns)
        turns = [turn._replace(effort=min(turn.effort, longest)) for turn in turns]
        ms_a_move = _keeping_up(deal, turns, pace) if pace else _NEWCOMERS_MS_A_MOVE
        even = bots.timed(turns, ms_a_move / (style.speed * random.uniform(*_FORM)))
        steps = [
            Step(round(ms * min(ms / level_at_ms, 1) ** (style.hurry - 1)), action)
            for ms, action in even
        ]
        racers.append(recorded(terms, deal, steps, pace=style.level, nickname=nickname))
    return racers


def _keeping_up(deal: Deal, turns: list[bots.Turn], pace: Pace) -> float:
    """Progress comes unevenly, so this goes by how long the bot needs to get as far."""
    marks = timeline.marks_of(Terms(deal.suits), deal.cards, bots.timed(turns, _TRIAL_MS_A_MOVE))
    as_far = min(pace.progress, max(mark.progress for mark in marks))
    ms = next(mark.ms for mark in marks if mark.progress >= as_far)
    return min(max(_TRIAL_MS_A_MOVE * pace.ms / max(ms, 1), _MS_A_MOVE[0]), _MS_A_MOVE[1])
