"""Checks a stored game against its log."""

import zlib

from games.engine.cards import deck
from games.engine.table import IllegalMove
from games.play import timed
from games.play.models import Game
from games.play.stored import log, storage
from games.play.wording import why_illegal


def faults(game: Game) -> list[str]:
    """What is wrong with the game. Safe while it is being played, since the log only grows."""
    if sorted(game.deal.text.split()) != sorted(deck(game.suits)):
        return [f"the deal is not a {game.suits}-suit deck"]
    try:
        actions = log.read(game.pk)
        whole = timed.fold(game, actions)
    except zlib.error:
        return ["the packed log is damaged"]
    except KeyError as error:
        return [f"the log holds the unknown code {error}"]
    except IllegalMove as error:
        return [f"the log breaks the rules: {why_illegal(error)}"]
    if whole.state.status != game.status:
        game.refresh_from_db(fields=storage.Summary._fields)  # it may have ended just now
    # The summary of a game in play may lag behind the log. That of a finished game may not.
    if whole.state.status == "playing" and game.seq < len(actions):
        whole = timed.fold(game, actions[: game.seq])
    expected = storage.summarize(whole)._asdict()
    del expected["clock_at_ms"], expected["clock_state"]  # they matter only between actions
    if not game.is_over:
        del expected["clock_ms"]  # it runs on between actions
    return [
        f"{name} is {getattr(game, name)}, and the log gives {value}"
        for name, value in expected.items()
        if getattr(game, name) != value
    ]
