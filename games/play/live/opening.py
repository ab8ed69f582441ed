"""Reads a game for its socket, off the event loop."""

from games.live.batches import Batched
from games.live.refusal import NotFound
from games.live.threads import Lane, in_thread
from games.play import selectors, services, timed
from games.play.clock import now_ms
from games.play.models import Game
from games.play.stored import log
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
    if seated and game.starts_at and not game.opened:
        begun = await _begin(game)
        if begun and not begun.is_overdue(now_ms()):
            return begun
    run = _LONG_GAMES.run if game.seq > _LONG_ACTIONS else in_thread
    return await run(services.expire_if_overdue, game)


def _begin_together(games: list[Game]) -> dict[Game, TimedGame]:
    """A whole field opens its tables in one instant, and nobody should get their cards late."""
    ids = [game.pk for game in games]
    Game.objects.filter(pk__in=ids).update(opened=True)
    logs = log.read_many(ids)
    return {game: timed.fold(game, logs[game.pk]) for game in games}


_begin = Batched(_begin_together)
