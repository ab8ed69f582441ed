"""Periodic work on the boards."""

from games.live.sweeps import every
from leaderboards.tally import intake


@every(seconds=1)
def tally_finished_games() -> None:
    intake.tally_all()
