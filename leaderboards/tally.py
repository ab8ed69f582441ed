"""Takes finished games into the boards.

A game waits with `tallied` unset, and the mark commits with the rows, so a crash loses nothing.
"""

import time
from collections.abc import Collection
from datetime import date

from django.db import transaction
from django.db.models import F, OuterRef, QuerySet, Subquery

from games.accounts.models import Player
from games.accounts.services import lock
from games.dailies.models import Attempt
from games.play.clock import to_ms
from games.play.models import Action, Deal, Game
from leaderboards import listing, records, rooms, scoring

# A batch holds SQLite's write lock. Short ones, with rests between, let moves through.
_GAMES_A_BATCH = 20
_REST_SECONDS = 0.03


def waiting() -> QuerySet[Game]:
    finished = Game.objects.exclude(status=Game.Status.PLAYING)
    return finished.filter(ranked=True, tallied=False)


def tally_all() -> None:
    while players := list(waiting().values_list("player", flat=True)[:_GAMES_A_BATCH]):
        if not tally(players, skip_locked=True):
            return  # another worker, or a sign-in, has them
        if len(players) == _GAMES_A_BATCH:
            time.sleep(_REST_SECONDS)


def catch_up(player: Player | None) -> None:
    """So that a player never has to wait for the sweep to see their own result."""
    if player and waiting().filter(player=player).exists():
        tally([player.pk])


@transaction.atomic
def rule(games: QuerySet[Game], ruling: Game.Ruling) -> int:
    """An administrator's word on some wins."""
    players = lock(set(games.values_list("player", flat=True)))
    changed = games.update(ruling=ruling, tallied=False)
    tally(players)
    return changed


@transaction.atomic
def tally(player_ids: Collection[int], *, skip_locked: bool = False) -> int:
    """Take in these players' waiting games, and say how many there were."""
    players = lock(player_ids, skip_locked=skip_locked)
    listed = {pk: listing.is_listed(player) for pk, player in players.items()}
    first_action = Action.objects.filter(game=OuterRef("pk"), seq=1).values("at_ms")
    games = list(
        waiting()
        .filter(player__in=listed)
        .annotate(first_ms=Subquery(first_action), day=F("deal__daily__day"), kind=F("deal__kind"))
    )
    Game.objects.filter(pk__in=[game.pk for game in games]).update(tallied=True)
    played_days: dict[tuple[int, int], set[date]] = {}
    for game in games:
        if game.practice or game.kind != Deal.Kind.FRESH or players[game.player_id].deleted:
            continue
        _hold_if_too_fast(game, game.first_ms)
        own_days = played_days.setdefault((game.player_id, game.suits), set())
        if game.mode == Game.Mode.DAILY and game.day:
            own_days.add(game.day)
            _fill_attempt(game, listed[game.player_id])
    if played_days:
        records.recount(played_days, listed)
    for day, suits in {(day, suits) for (_, suits), own in played_days.items() for day in own}:
        rooms.announce_change(day, suits)
    return len(games)


def _hold_if_too_fast(game: Game, first_ms: int) -> None:
    if game.status != Game.Status.WON or not game.ranked or game.ruling or not game.played_at:
        return
    if scoring.is_too_fast(game.moves, min(game.wall_ms, to_ms(game.played_at) - first_ms)):
        game.ruling = Game.Ruling.HELD
        game.save(update_fields=["ruling"])


def _fill_attempt(game: Game, listed: bool) -> None:
    if game.status == Game.Status.WON:
        counts, hidden = game.ruling not in records.BARRED, game.ruling == Game.Ruling.HIDDEN
        Attempt.objects.filter(game=game).update(
            listed=listed,
            counts=counts,
            ms=None if hidden else game.wall_ms,
            moves=None if hidden else game.moves,
            unaided=not (game.undos or game.hints),
            band=scoring.band(game.wall_ms),
            points=scoring.points(game.suits, game.wall_ms) if counts else 0,
        )
