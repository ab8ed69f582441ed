"""Who may follow a race: anyone who has its key, unless it is the round of a private event."""

from collections.abc import Callable

from games.accounts.models import Player
from games.races.locks import unknown_race
from games.races.models import Race

round_guards: list[Callable[[Player | None, int], bool]] = []
"""Each says whether a viewer may follow the round that is the race with this id."""


def require_sight(viewer: Player | None, race_id: int, kind: str) -> None:
    if kind == Race.Kind.EVENT and not all(admits(viewer, race_id) for admits in round_guards):
        raise unknown_race()
