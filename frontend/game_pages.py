"""The pages of one game, which join it to its race, its daily and its player's records."""

import msgspec
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.http import require_safe

from games.accounts.identity import current_player
from games.accounts.models import preferences_of
from games.archive import export
from games.live.refusal import Conflict
from games.play import access
from games.play.models import Game
from games.play.outcome import Counts, outcome_of
from games.play.selectors import game_by_key
from games.races.results.bests import best_before
from games.races.selectors import race_of_game
from leaderboards.boards import daily_result
from leaderboards.profiles.figures import figures_of, personal_bests
from leaderboards.tally import intake

_PAUSE_WORTH_A_WORD_MS = 2000


@require_safe
def table(request: HttpRequest, key: str) -> HttpResponse:
    """The page holds no card. They all come through the socket."""
    viewer, game = current_player(request), game_by_key(key)
    access.require_table(viewer, game)
    playing = access.owns(viewer, game)
    setup = {
        "socket": f"/ws/games/{game.key}/",
        "role": "player" if playing else "spectator",
        "mode": game.mode,
        "suits": game.suits,
        "undo_rule": game.undo_rule,
        "ranked": outcome_of(game).counts == Counts.RANKED,
        "hints": playing and game.hints_allowed,
        "solver": access.may_ask_solver(viewer, game),
        "pausable": playing and game.mode == Game.Mode.SOLO,
        "preferences": msgspec.to_builtins(preferences_of(viewer)),
    }
    return render(request, "pages/game.html", {"game": game, "table": setup})


@require_safe
def result(request: HttpRequest, key: str) -> HttpResponse:
    """A fragment, which the table shows in a dialog."""
    viewer, game = current_player(request), game_by_key(key)
    access.require_table(viewer, game)
    if not game.is_over:
        raise Conflict(_("This game is still being played."))
    if game.ranked and not game.tallied:
        intake.catch_up(game.player)
        game.refresh_from_db(fields=["ruling"])
    own = access.owns(viewer, game)
    if game.mode == Game.Mode.RACE and (race := race_of_game(game, viewer)):
        about = {"game": game, "race": race, "outcome": outcome_of(game), "own": own}
        template = "events/result.html" if race.kind == race.Kind.EVENT else "races/result.html"
        return render(request, template, about | {"best": best_before(game, race)})
    attempt = daily_result.attempt_where(game=game) if game.mode == Game.Mode.DAILY else None
    context = {
        "game": game,
        "outcome": outcome_of(game),
        "own": own,
        "paused": game.wall_ms - game.clock_ms > _PAUSE_WORTH_A_WORD_MS,
        "bests": personal_bests(game),
        "figures": own and game.ranked and figures_of(game.player, game.suits, game.undo_rule),
        "daily": attempt and daily_result.result_of(attempt),
        "may_replay_deal": access.may_have_cards(viewer, game),
    }
    return render(request, "pages/result.html", context)


@require_safe
def replay(request: HttpRequest, key: str) -> HttpResponse:
    viewer, game = current_player(request), game_by_key(key)
    access.require_table(viewer, game)
    if not game.is_over:
        return redirect(game)
    cards = export.cards_in_rows(game) if access.may_have_cards(viewer, game) else None
    race = race_of_game(game, viewer) if game.mode == Game.Mode.RACE else None
    return render(request, "pages/replay.html", {"game": game, "cards": cards, "race": race})
