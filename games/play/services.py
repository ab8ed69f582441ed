"""Changes to games that do not come from their own socket."""

from collections.abc import Iterable
from functools import partial
from typing import Any

from django.db import transaction
from django.db.models import QuerySet
from django.utils.translation import gettext_noop

from games.accounts.models import Player
from games.engine.state import Action
from games.live.rooms.hub import hub
from games.live.throttle import Limit
from games.play import timed
from games.play.clock import now_ms
from games.play.messages import state_note
from games.play.models import Deal, Game
from games.play.signals import game_finished, run_completed
from games.play.stored import log, storage
from games.play.timed import TimedGame

NEW_GAMES = Limit(gettext_noop("Too many new games."), 120, 60)


@transaction.atomic
def create_game(player: Player, deal: Deal, **terms: Any) -> Game:
    """`terms` are fields of Game, such as `mode`, `ranked`, `starts_at` and `deadline`."""
    if deal.pk is None:
        deal.save()
    return Game.objects.create(player=player, deal=deal, suits=deal.suits, **terms)


def record(game: Game, actions: Iterable[tuple[Action, int]]) -> bool:
    """Add actions, each with its Unix time in ms. False if another writer came first."""
    return _record(timed.load(game), actions)


def resign(game: Game) -> None:
    """Does nothing to a game that is over."""
    while (current := timed.load(game)).state.status == "playing":
        now = now_ms()
        _record(current, [_expiry(current) if current.is_overdue(now) else ("resign", now)])


def expire_if_overdue(game: Game) -> TimedGame:
    """The game as it stands. The ending is a row of the log, so a last move cannot slip past it."""
    while (current := timed.load(game)).is_overdue(now_ms()):
        _record(current, [_expiry(current)])
    return current


def expire_all(games: QuerySet[Game]) -> None:
    """End these games together: now, or at their deadline if that has passed."""
    playing = games.filter(status=Game.Status.PLAYING).select_related("deal")
    while due := playing.in_bulk():
        logs, now = log.read_many(due), now_ms()
        ended, entries = [], []
        for game in due.values():
            current = timed.fold(game, logs[game.pk])
            if current.state.status == "playing":  # or it ended between the two reads
                at_ms = max(min(now, current.deadline_ms or now), current.played_ms or 0)
                ended.append(current.after("expire", at_ms))
                entries.append(storage.entry_for(ended[-1], "expire", at_ms, with_summary=True))
        for each, stored in zip(ended, storage.commit(entries), strict=True):
            if stored:  # otherwise a move came first, and the next turn ends that game
                hub.announce(state_note(each, now))
                transaction.on_commit(partial(game_finished.send_robust, Game, game_id=each.id))


def _expiry(game: TimedGame) -> tuple[Action, int]:
    return "expire", max(game.deadline_ms or 0, game.played_ms or 0)


@transaction.atomic
def _record(game: TimedGame, actions: Iterable[tuple[Action, int]]) -> bool:
    entries, before = [], game
    for action, at_ms in actions:
        game = game.after(action, at_ms)
        entries.append(storage.entry_for(game, action, at_ms, with_summary=False))
    if not entries:
        return True
    summary = storage.Entry(game.id, summary=storage.summarize(game))
    if not all(storage.commit([*entries, summary])):
        transaction.set_rollback(True)
        return False
    hub.announce(state_note(game, at_ms))
    if game.state.status != "playing":
        transaction.on_commit(partial(game_finished.send_robust, Game, game_id=game.id))
    elif game.gained_a_run(before):
        transaction.on_commit(partial(run_completed.send_robust, Game, game_id=game.id))
    return True
