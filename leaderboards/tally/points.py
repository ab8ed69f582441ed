"""What a daily win is worth, and the band of times that it falls in."""

import math

FOR_A_WIN = 25
_FOR_SPEED = 75
_HALVING_MINUTES_A_SUIT = 5

BAND_MS = 15_000
_LAST_BAND = 4 * 3_600_000 // BAND_MS


def with_bonus(suits: int, ms: int) -> int:
    """They depend on nobody else's result, so they are final at once."""
    halvings = ms / (60_000 * _HALVING_MINUTES_A_SUIT * suits)
    return FOR_A_WIN + round(_FOR_SPEED * math.pow(0.5, halvings))


def band(ms: int) -> int:
    return min(ms // BAND_MS, _LAST_BAND)
