"""Reads a game for its socket, off the event loop."""

from games.live.batches import Batched
from games.live.refusal import NotFound
from games.live.threads import Lane, in_thread
from games.play import selectors, services
from games.play.models import Game
from games.play.timed import TimedGame

_LONG_ACTIONS = 500
# Replaying holds the GIL, so long games take turns on one thread and leave the rest to others.
_LONG_GAMES = Lane("long games", threads=1, queue=1000)

_find_game = Batched(selectors.games_by_key)


async def find(key: str) -> Game:
    if game := await _find_game(key):
        return game
    raise NotFound(str(selectors.UNKNOWN))


async def load(game: Game, *, seated: bool) -> TimedGame:
    run = _LONG_GAMES.run if game.seq > _LONG_ACTIONS else in_thread
    return await run(_sit_down if seated else services.expire_if_overdue, game)


def _sit_down(game: Game) -> TimedGame:
    if game.starts_at and not game.opened:
        Game.objects.filter(pk=game.pk).update(opened=True)
    return services.expire_if_overdue(game)
