"""Takes finished games into the boards.

A game waits with `tallied` unset, and the mark commits with the rows, so a crash loses nothing.
"""

import time
from collections.abc import Collection

from django.db import transaction
from django.db.models import QuerySet

from games.accounts.models import Player
from games.accounts.services import lock
from games.play.models import Game
from games.play.outcome import outcome_of
from leaderboards.tally import holding
from leaderboards.tally.recount import recount

# A batch holds SQLite's write lock. Short ones, with rests between, let moves through.
_GAMES_A_BATCH = 10
_REST_SECONDS = 0.03


def waiting() -> QuerySet[Game]:
    return Game.objects.exclude(status=Game.Status.PLAYING).filter(ranked=True, tallied=False)


def tally_all() -> None:
    while games := list(waiting().select_related("deal")[:_GAMES_A_BATCH]):
        if not _take_in(games, skip_locked=True):
            return  # another worker, or a sign-in, has them
        if len(games) == _GAMES_A_BATCH:
            time.sleep(_REST_SECONDS)


def catch_up(player: Player | None) -> None:
    """So that a player never has to wait for the sweep to see their own result."""
    own = waiting().filter(player=player).select_related("deal")
    if player and (games := list(own[:_GAMES_A_BATCH])):
        _take_in(games)


@transaction.atomic
def rule(games: QuerySet[Game], ruling: Game.Ruling) -> int:
    """An administrator's word on some wins."""
    changed = list(games.values_list("pk", "player", "suits"))
    players = lock({player for _, player, _ in changed})
    Game.objects.filter(pk__in=[pk for pk, *_ in changed]).update(ruling=ruling, tallied=True)
    _recount(players, {(player, suits) for _, player, suits in changed})
    return len(changed)


def _take_in(games: list[Game], *, skip_locked: bool = False) -> bool:
    # A finished game's log is final, so it is judged before any lock is taken.
    doubted = [
        game.pk
        for game in games
        if outcome_of(game).on_boards and not game.ruling and holding.is_beyond_a_person(game)
    ]
    with transaction.atomic():
        players = lock({game.player_id for game in games}, skip_locked=skip_locked)
        still = waiting().filter(pk__in=[game.pk for game in games], player__in=players)
        changed = set(still.values_list("player", "suits"))
        still.filter(pk__in=doubted, ruling="").update(ruling=Game.Ruling.HELD)
        still.update(tallied=True)
        _recount(players, changed)
    return bool(changed)


def _recount(players: dict[int, Player], changed: Collection[tuple[int, int]]) -> None:
    for suits in {suits for _, suits in changed}:
        own = [player for pk, player in players.items() if (pk, suits) in changed]
        recount([player for player in own if not player.deleted], suits)
