"""Ends a round in which those who have finished are waiting only for people who are away."""

from collections import Counter
from collections.abc import Collection
from datetime import timedelta
from typing import ClassVar

from django.db.models import Exists, OuterRef, Q
from django.utils import timezone

from games.accounts.models import Player
from games.events import rounds
from games.events.models import Placing
from games.play import access
from games.play.live.sockets import GameSocket, boarding
from games.play.models import Game
from games.races.results import settling

LOOK_EVERY_SECONDS = 3
LOOKS = 7
"""In a row. They are counted and not timed, so that an outage of ours makes nobody absent."""
_SEEN_WITHIN = timedelta(seconds=2.5 * LOOK_EVERY_SECONDS)

open_tables: Counter[int] = Counter()
"""The race games that their players have open on this worker."""
_looks: dict[int, int] = {}


class _OpenTable:
    verbs: ClassVar[frozenset[str]] = frozenset()

    def __init__(self, game_id: int) -> None:
        self._game_id = game_id
        open_tables[game_id] += 1

    async def received(self, text: str) -> None:
        """It has no verbs."""

    def leave(self) -> None:
        open_tables[self._game_id] -= 1
        if not open_tables[self._game_id]:
            del open_tables[self._game_id]


async def _count_table(socket: GameSocket, game: Game, viewer: Player | None) -> _OpenTable | None:
    is_racer = game.mode == Game.Mode.RACE and access.owns(viewer, game)
    return _OpenTable(game.pk) if is_racer else None


boarding.append(_count_table)


def look(open_here: Collection[int]) -> None:
    """Note whose tables are open here, and stop each round that has been deserted for long."""
    now, deserted = timezone.now(), {}
    playing = Q(game__status=Game.Status.PLAYING)
    has_finisher = Exists(Placing.objects.filter(~playing, round=OuterRef("pk")))
    for each in rounds.under_way().filter(has_finisher).select_related("race"):
        waited_for = each.placings.filter(playing)
        games = waited_for.values_list("game", flat=True)
        Placing.objects.filter(game__in=[pk for pk in games if pk in open_here]).update(seen_at=now)
        lately = now - timedelta(milliseconds=each.race.terms.gone_after_ms)
        stirring = Q(game__played_at__gt=lately) | Q(game__starts_at__gt=lately)
        if not waited_for.filter(stirring, seen_at__gt=now - _SEEN_WITHIN).exists():
            deserted[each.race_id] = _looks.get(each.race_id, 0) + 1
    _looks.clear()
    _looks.update(deserted)
    for race_id, looks in deserted.items():
        if looks >= LOOKS:
            settling.stop(race_id)
