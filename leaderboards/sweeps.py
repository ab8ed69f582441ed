"""Periodic work on the boards."""

from games.live.sweeps import every
from leaderboards import tally


@every(seconds=1)
def tally_finished_games() -> None:
    tally.tally_all()
