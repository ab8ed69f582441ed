"""Works out a game's review once, however many workers are asked and even if one of them dies."""

import logging
import secrets
import time
from collections.abc import Callable
from concurrent.futures import Future
from contextlib import suppress
from datetime import datetime, timedelta

from django.db.models import QuerySet
from django.utils import timezone
from django.utils.translation import gettext_noop

from games.accounts.models import Player
from games.archive import coaching, frames
from games.archive.coaching import Path
from games.archive.models import Review
from games.live.refusal import Busy
from games.live.throttle import Limit
from games.play import solving
from games.play.models import Game
from games.play.stored import log
lazy from games import solver

logger = logging.getLogger(__name__)

REVIEWS = Limit(gettext_noop("Too many reviews."), 40, 600)

_CLAIM = timedelta(seconds=20)
_REPORT_EVERY_SECONDS = 0.3
_HINDSIGHT_SECONDS = 1.0
_COACHING = 0.7
"""About this share of the time goes to the coach."""

_in_hand: dict[Future[None], QuerySet[Review]] = {}
"""This worker's attempts, queued or running, each with the row that it has claimed."""


class _Superseded(Exception):
    """This attempt went quiet for so long that another has taken over."""


def ask_for(player: Player, game: Game) -> Future[None] | None:
    """Start the review, unless it is done or under way. Raises `TooFast` and `Busy`."""
    review, _ = Review.objects.get_or_create(game=game)
    if review.notes or review.is_under_way:
        return None
    REVIEWS.spend(player.pk)
    claim = secrets.token_hex(8)
    as_read = Review.objects.filter(game=game, claim=review.claim, notes__isnull=True)
    if not as_read.update(claim=claim, claimed_until=_later(), percent=0):
        return None
    mine = Review.objects.filter(game=game, claim=claim)
    try:
        attempt = solving.REVIEWS.submit(_attempt, game, mine)
    except Busy:
        mine.update(claimed_until=None)
        raise
    _in_hand[attempt] = mine
    attempt.add_done_callback(_in_hand.pop)
    return attempt


def renew_claims() -> None:
    """The solver reports nothing while a review waits its turn, or while it is being compiled."""
    for mine in list(_in_hand.values()):
        mine.exclude(claimed_until=None).update(claimed_until=_later())


def _attempt(game: Game, mine: QuerySet[Review]) -> None:
    reported = -_REPORT_EVERY_SECONDS

    def report(share: float) -> None:
        nonlocal reported
        if time.monotonic() - reported >= _REPORT_EVERY_SECONDS:
            if not mine.update(percent=int(100 * share)):
                raise _Superseded
            reported = time.monotonic()

    try:
        report(0)
        mine.update(**_findings(game, report), percent=100, done=True, claimed_until=None)
    except _Superseded:
        pass
    except Exception:
        logger.exception("The review of game %s failed.", game.key)
        mine.update(claimed_until=None)


def _findings(game: Game, report: Callable[[float], None]) -> dict[str, object]:
    actions = [each.action for each in log.read(game.pk)]
    path = coaching.path_of(frames.states(game, actions))
    found = coaching.findings(path, game.suits, lambda share: report(_COACHING * share))
    found |= _hindsight(game, path, lambda share: report(_COACHING + (1 - _COACHING) * share))
    with suppress(Busy):
        solving.par_of(game.deal)  # stores it, for the report
    return found


def _hindsight(game: Game, path: Path, report: Callable[[float], None]) -> dict[str, object]:
    cards, start = game.deal.cards, game.first_view
    frame: int | None
    if game.status == Game.Status.WON:
        found = solver.solve(start, cards).line if game.position else solver.par(cards)
        frame, after, line = 0, None, found or path.line
    elif winnable := solver.last_winnable(cards, path.line, _HINDSIGHT_SECONDS, report, start):
        frame, after, line = path.frames[winnable.depth], winnable.after, winnable.line
    else:
        frame, after, line = None, None, ()
    return {"frame": frame, "line": [log.CODES[move] for move in line], "after": after or ""}


def _later() -> datetime:
    return timezone.now() + _CLAIM
