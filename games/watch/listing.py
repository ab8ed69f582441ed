"""The list of live games, as the watch page shows it."""

from collections.abc import Mapping
from functools import reduce
from operator import or_

from django.db.models import Q
from msgspec import Struct

from games.engine import state as engine
from games.engine.progress import progress
from games.engine.state import State
from games.engine.table import View
from games.play import access
from games.play.models import Action, Game
from games.play.stored import log
from games.watch import selectors
from games.watch.audience import audience
from games.watch.replays import Replay, programme, recent_wins

_TABLES = 12
_DAILIES = 10


class Listed(Struct, frozen=True):
    game: Game
    progress: int
    moves: int
    runs: int
    spectators: int
    table: View | None
    """None unless anyone may see it."""


class Listing(Struct, frozen=True):
    tables: list[Listed]
    dailies: list[Listed]
    wins: list[Game]
    """To be replayed, and so only while there are no tables."""
    states: Mapping[int, State]
    """By game id, so that the next listing needs only the actions since."""

    @property
    def games(self) -> list[Game]:
        return [*(each.game for each in (*self.tables, *self.dailies)), *self.wins]

    @property
    def replays(self) -> list[Replay]:
        return [] if self.tables else programme(self.wins)


def read(earlier: Listing | None = None) -> Listing:
    solos, dailies = selectors.live_games(_TABLES), selectors.live_dailies(_DAILIES)
    states = _caught_up([*solos, *dailies], earlier.states if earlier else {})

    def listed(games: list[Game]) -> list[Listed]:
        return [_listed(game, states[game.pk]) for game in games]

    wins = [] if solos else recent_wins()
    return Listing(listed(solos), listed(dailies), wins, states)


def _caught_up(games: list[Game], known: Mapping[int, State]) -> dict[int, State]:
    """From the log, since a game's summary has no table and may lag."""
    states = {
        game.pk: known.get(game.pk) or engine.start(game.deal.cards, view=game.first_view)
        for game in games
    }
    if states:
        since = reduce(or_, (Q(game=pk, seq__gt=state.seq) for pk, state in states.items()))
        for pk, code in Action.objects.filter(since).order_by("seq").values_list("game", "code"):
            states[pk] = engine.apply(states[pk], log.ACTIONS[code])
    return states


def _listed(game: Game, state: State) -> Listed:
    view = state.view
    return Listed(
        game=game,
        progress=progress(view),
        moves=state.moves,
        runs=len(view.runs),
        spectators=audience.counts[game.pk],
        table=view if access.sight(None, game) == access.Sight.TABLE else None,
    )
