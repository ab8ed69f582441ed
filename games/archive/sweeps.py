"""Periodic work on reviews."""

from games.archive import reviewing
from games.live.sweeps import every

every(seconds=5)(reviewing.renew_claims)
