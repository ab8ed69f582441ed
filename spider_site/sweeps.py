"""Periodic work on the data directory."""

from games.live.sweeps import every
from spider_site import assets

every(seconds=3600)(assets.clear_unused)
