"""What a player can ask the solver during a game."""

import asyncio

from django.utils.translation import gettext as _
from django.utils.translation import gettext_noop

from games.engine.deals import Deal
from games.engine.progress import is_tidy
from games.engine.state import State
from games.engine.table import View
from games.live.refusal import Forbidden, Refusal
from games.live.threads import in_thread
from games.live.throttle import Limit
from games.play import access, solving, wording
from games.play.live.journal import journal
from games.play.messages import HintMessage, LineMessage, VerdictMessage
from games.play.models import Game
from games.play.stored.storage import Entry
from games.play.timed import TimedGame
lazy from games import solver

HINTS_ASKED = Limit(gettext_noop("Too many hints."), 600, 60)
SEARCHES_ASKED = Limit(gettext_noop("Too many questions for the solver."), 12, 60)
FINISHES_ASKED = Limit(gettext_noop("Too many requests to finish."), 12, 60)

# Tidying takes the solver a moment, so it must not wait behind searches that take seconds.
_FINISHES = solving.SolverLane("finishes", threads=1, queue=64)

_SEARCH_SECONDS = 1.5
_WAY_BACK_SECONDS = 2.0

_PLANS_KEPT = 1000
_plans: dict[int, solver.Plan | None] = {}
"""What the last hint of each game was part of, the oldest first. It outlives a lost connection."""


async def hint(game: TimedGame) -> HintMessage:
    await in_thread(_allow_hint, game.id)
    found = await solving.HINTS.run(_hint, game.state.view, _plans.pop(game.id, None))
    _plans[game.id] = found.plan
    if len(_plans) > _PLANS_KEPT:
        del _plans[next(iter(_plans))]
    # The journal keeps the count ahead of any later win, so on a full disk the hint need not wait.
    due = asyncio.Event()
    journal.append(Entry(game.id, hints=1), lambda _stored: due.set(), due.set)
    await due.wait()
    return HintMessage(game.state.seq, found.move, wording.why_hinted(found.reason))


async def verdict(game: TimedGame) -> VerdictMessage:
    """Can I still win? The game is marked as helped, on disk, before the answer goes out."""
    await in_thread(_allow_search, game.id, SEARCHES_ASKED)
    answer = await solving.SEARCHES.run(_verdict, game.state)
    await in_thread(_mark_assisted, game.id)
    return answer


async def finishing_line(game: TimedGame) -> LineMessage:
    """No card is hidden any more, so this tells nothing that the player cannot see."""
    state = game.state
    if not is_tidy(state.view):
        raise Refusal(_("There is more than tidying left to do."), "illegal")
    await in_thread(_allow_search, game.id, FINISHES_ASKED)
    return await _FINISHES.run(_finishing_line, state.seq, state.view, state.deal)


def _in_play(game_id: int) -> Game:
    game = Game.objects.select_related("deal", "player").get(pk=game_id)
    if game.is_over:
        raise Refusal(_("This game is over."), "finished")
    return game


def _allow_hint(game_id: int) -> None:
    game = _in_play(game_id)
    if not game.hints_allowed:
        raise Forbidden(_("This game is played without hints."))
    HINTS_ASKED.spend(game.player_id)


def _allow_search(game_id: int, limit: Limit) -> None:
    game = _in_play(game_id)
    if not access.may_ask_solver(game.player, game):
        raise Forbidden(_("The solver helps only in solo games."))
    limit.spend(game.player_id)


def _mark_assisted(game_id: int) -> None:
    Game.objects.filter(pk=game_id, status=Game.Status.PLAYING).update(assisted=True)


def _hint(view: View, kept: solver.Plan | None) -> solver.Hint:
    return solver.hint(view, kept)


def _verdict(state: State) -> VerdictMessage:
    here = solver.solve(state.view, state.deal, _SEARCH_SECONDS)
    if here.result == "won":
        return VerdictMessage(state.seq, "winnable", here.line, None)
    if not state.can_undo:
        return VerdictMessage(state.seq, here.result, None, None)
    earlier = solver.last_winnable(state.deal, state.line, _WAY_BACK_SECONDS, start=state.kept[0])
    if earlier is None:
        return VerdictMessage(state.seq, here.result, None, None)
    back = len(state.line) - earlier.depth
    return VerdictMessage(
        state.seq, here.result if back else "winnable", earlier.line, back or None
    )


def _finishing_line(seq: int, view: View, deal: Deal) -> LineMessage:
    found = solver.solve(view, deal, _SEARCH_SECONDS)
    return LineMessage(seq, found.line if found.result == "won" else None)
