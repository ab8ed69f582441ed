"""Made-up games with real logs, which `verify_games` accepts."""

from random import Random

from django.db import transaction

from games.accounts.models import Player
from games.engine import state as engine
from games.engine.choices import legal_moves
from games.engine.state import Action
from games.play import dealing, services, timed
from games.play.clock import from_ms, now_ms
from games.play.live.seat import MOST_ACTIONS
from games.play.models import Deal, Game
from games.play.stored import packing, storage
from tests.cards import won_game

_YEAR_MS = 365 * 86_400_000
_GAMES_A_COMMIT = 50


def usual_win() -> list[Action]:
    """119 actions on two-suit deal 1: a win, with some moves taken back on the way."""
    line: list[Action] = list(won_game(1, 2)["moves"])
    for at in range(80, 10, -10):
        line[at:at] = [line[at], "undo"]
    return ["deal", "deal", "restart", *line]


def add_history(player: Player, games: int) -> None:
    """Each is stored action by action, at a person's pace, and then packed as a server would."""
    cards, began = dealing.numbered_deal(2, 1), now_ms() - _YEAR_MS
    chance, game, at_ms, entries = Random(1), timed.fold(Game(deal=cards), []), began, []
    for action in usual_win():
        at_ms += int(chance.lognormvariate(7.7, 0.9))  # half take over 2.2 s
        game = game.after(action, at_ms)
        entries.append(storage.entry_for(game, action, at_ms, with_summary=False))
    rows, summary = [entry.row[1:] for entry in entries if entry.row], entries[-1].summary
    for done in range(0, games, _GAMES_A_COMMIT):
        with transaction.atomic():
            for number in range(done, min(done + _GAMES_A_COMMIT, games)):
                deal = Deal(kind=Deal.Kind.FRESH, suits=2, text=cards.text, par=100)
                terms = {"ranked": True, "tallied": True, "created_at": from_ms(began + number)}
                pk = services.create_game(player, deal, **terms).pk
                own = [storage.Entry(pk, storage.Row(pk, *row)) for row in rows]
                storage.commit([*own, storage.Entry(pk, summary=summary)])
        while packing.pack_some():
            pass


def add_longest_game(player: Player, *, finished: bool) -> Game:
    """The dearest to replay: as many moves as a game may have, and none undone."""
    game = services.create_game(player, dealing.numbered_deal(1, 617))
    state, winning = engine.start(game.deal.cards), iter(won_game()["moves"])
    while not (pair := _there_and_back(state)):
        state = engine.apply(state, next(winning))
    line: list[Action] = [*state.line, *pair * ((MOST_ACTIONS - state.seq) // 2 - 1)]
    line += ["resign"] if finished else []
    began = now_ms() - 300 * len(line)
    services.record(game, [(each, began + 300 * n) for n, each in enumerate(line)])
    return game


def _there_and_back(state: engine.State) -> list[Action]:
    for source, target, count in legal_moves(state.view):
        there, back = engine.apply(state, (source, target, count)), (target, source, count)
        if back in legal_moves(there.view) and engine.apply(there, back).view == state.view:
            return [(source, target, count), back]
    return []
