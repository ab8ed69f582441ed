"""Who may see what. Every page and socket asks here.

Seeing a deal played gives its hidden cards away for as long as the deal is in play, so the rules
follow the deal, and nothing that a player does with their own game unlocks a sealed one.
"""

from collections.abc import Callable
from enum import IntEnum
from functools import cache

from django.utils.translation import gettext as _

from games.accounts.models import Player
from games.live.refusal import Forbidden, NotFound
from games.play.models import Deal, Game

type Pair = tuple[Player | None, Game]
"""A viewer and a game."""
type _Seats = dict[tuple[int, int], set[str]]

race_guards: list[Callable[[list[Pair]], list[Pair]]] = []
"""Each is given other players' games in races, and returns those that are closed to the viewer."""


class Sight(IntEnum):
    NOTHING = 0
    PROGRESS = 1
    """Numbers alone."""
    TABLE = 2
    """The face-up cards: live, and in a replay."""


def owns(viewer: Player | None, game: Game) -> bool:
    return viewer is not None and viewer.pk == game.player_id


def sight(viewer: Player | None, game: Game) -> Sight:
    if _closed([(viewer, game)]):
        return Sight.NOTHING
    return _sight(viewer, game, lambda: _seats([(viewer, game)]))


def is_open_to_onlookers(game: Game) -> bool:
    """Whether its table is for everyone who may follow its race."""
    return _sight(None, game, dict) == Sight.TABLE


def with_tables(pairs: list[Pair]) -> list[Pair]:
    """Those in which the viewer may see the game's table, for a fixed number of queries."""
    seats, closed = cache(lambda: _seats(pairs)), _closed(pairs)
    return [pair for pair in pairs if pair not in closed and _sight(*pair, seats) == Sight.TABLE]


def with_cards(viewer: Player | None, games: list[Game]) -> list[Game]:
    """Those of which the viewer may have the cards."""
    done = [(viewer, game) for game in games if game.is_over and not game.deal.is_contested]
    return [game for _viewer, game in with_tables(done)]


def _sight(viewer: Player | None, game: Game, read_seats: Callable[[], _Seats]) -> Sight:
    if owns(viewer, game):
        return Sight.TABLE
    watchable = game.player.watchable or _judges(viewer, game)
    if game.mode == Game.Mode.SOLO:
        return Sight.TABLE if watchable else Sight.NOTHING
    contested, shown_to = game.deal.is_contested, game.deal.shown_to
    if contested and shown_to == Deal.Audience.NOBODY:
        return Sight.PROGRESS
    if watchable and not contested:
        return Sight.TABLE
    seats = read_seats().get((viewer.pk, game.deal_id), set()) if viewer else set()
    if contested and Game.Status.PLAYING in seats:
        return Sight.PROGRESS
    # Racers agreed to be seen by each other, whether or not they let strangers watch.
    if seats or (watchable and shown_to == Deal.Audience.EVERYONE):
        return Sight.TABLE
    return Sight.PROGRESS


def may_have_cards(viewer: Player | None, game: Game) -> bool:
    """The whole deal, and all that needs it: export, review, a practice copy or a challenge."""
    return bool(with_cards(viewer, [game]))


def may_ask_solver(viewer: Player | None, game: Game) -> bool:
    return owns(viewer, game) and game.mode == Game.Mode.SOLO and not game.deal.is_contested


def require_table(viewer: Player | None, game: Game) -> None:
    seen = sight(viewer, game)
    if seen == Sight.NOTHING and game.mode == Game.Mode.RACE:
        raise NotFound(_("There is no game at this address, or it is for a club’s members only."))
    if seen == Sight.PROGRESS and game.deal.is_contested:
        raise Forbidden(_("Other players’ tables stay hidden while this deal is in play."))
    if seen != Sight.TABLE:
        raise Forbidden(_("This player has turned watching off."))


def require_cards(viewer: Player | None, game: Game) -> None:
    require_table(viewer, game)
    if not may_have_cards(viewer, game):
        raise Forbidden(_("The cards stay secret until nobody is playing this deal any more."))


def _closed(pairs: list[Pair]) -> set[Pair]:
    asked = [
        (viewer, game)
        for viewer, game in pairs
        if game.mode == Game.Mode.RACE and not (owns(viewer, game) or _judges(viewer, game))
    ]
    return {pair for guard in race_guards if asked for pair in guard(asked)}


def _seats(pairs: list[Pair]) -> _Seats:
    """By viewer and deal, the status of each game that the viewer has in that race."""
    racing = [(viewer, game) for viewer, game in pairs if viewer and game.mode == Game.Mode.RACE]
    own = Game.objects.filter(
        mode=Game.Mode.RACE,
        player__in={viewer.pk for viewer, _game in racing},
        deal__in={game.deal_id for _viewer, game in racing},
    )
    seats: _Seats = {}
    for player_id, deal_id, status in own.values_list("player", "deal", "status"):
        seats.setdefault((player_id, deal_id), set()).add(status)
    return seats


def _judges(viewer: Player | None, game: Game) -> bool:
    """An administrator must see a held win to rule on it."""
    return bool(game.ruling and viewer and viewer.user and viewer.user.is_staff)
