"""Puts a review into words. Only a proof may be called a loss."""

from typing import Literal, cast

import msgspec
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy, ngettext
from msgspec import Struct

from games.archive import frames
from games.archive.coaching import Change, Mistake, Notes
from games.archive.frames import Film
from games.archive.models import Review
from games.engine.state import State
from games.engine.table import Move
from games.play.models import Game
from games.play.stored import log

LESSONS = {
    "win": gettext_lazy("There was a sure way to win from here."),
    "run": gettext_lazy("A run could have been completed instead."),
    "turn_first": gettext_lazy("The deal came while a card could still be turned."),
    "more_cards": gettext_lazy("Another way was sure to turn more cards."),
    "column": gettext_lazy("Another way would have left one more empty column."),
    "tidy_first": gettext_lazy("More cards of one suit could have been joined first."),
    "suits": gettext_lazy("Another way would have joined more cards of one suit."),
    "order": gettext_lazy("Another way would have left more cards in order."),
    "prospects": gettext_lazy("Another way would have left more room for the cards to come."),
}


class Advice(Struct, frozen=True):
    frame: int
    move: int
    """The number of the move that was made from that frame."""
    cost: int
    reason: str
    better: Film


class Coach(Struct, frozen=True):
    accuracy: int | None
    luck: int
    summary: str
    changes: list[Change]
    mistakes: list[Advice]


class Report(Struct, frozen=True, omit_defaults=True):
    state: Literal["none", "running", "done"]
    percent: int = 0
    coach: Coach | None = None
    # The rest is hindsight, with every card known.
    headline: str = ""
    detail: str = ""
    par: str = ""
    frame: int | None = None
    """Where the alternative leaves the game."""
    turning_point: bool = False
    """That frame is the last known winnable one of a game that was lost."""
    alternative: Film | None = None


def report(game: Game) -> Report:
    review = Review.objects.filter(game=game).select_related("game__deal").first()
    if review and review.is_under_way:
        return Report("running", review.percent)
    if review is None or not review.done:
        return Report("none")
    notes = msgspec.convert(review.notes, Notes | None)
    wanted = {review.frame, *(mistake.frame for mistake in (notes.mistakes if notes else ()))}
    states = frames.states(game, [each.action for each in log.read(game.pk)])
    at = {frame: state for frame, state in enumerate(states) if frame in wanted}
    coach = _coach(game, review, notes, at) if notes else None
    par = _against_par(review.game)  # its par may be newer than that of `game`
    if review.frame is None:
        detail = _("The solver found no win even from the opening. There may still be one.")
        return Report("done", 100, coach, _("No win found"), detail, par)
    headline, detail = _verdict(game, review, at[review.frame].moves + 1)
    win = [log.ACTIONS[code] for code in review.line]
    return Report(
        state="done",
        percent=100,
        coach=coach,
        headline=headline,
        detail=detail,
        par=par,
        frame=review.frame,
        turning_point=game.status == Game.Status.LOST,
        alternative=frames.film_of_line(at[review.frame], win),
    )


def _coach(game: Game, review: Review, notes: Notes, at: dict[int, State]) -> Coach:
    mistakes = [_advice(mistake, at[mistake.frame]) for mistake in notes.mistakes]
    return Coach(review.accuracy, review.luck, _summary(game, notes), notes.changes, mistakes)


def _advice(mistake: Mistake, state: State) -> Advice:
    better = frames.film_of_plan(state, [cast(Move, log.ACTIONS[code]) for code in mistake.better])
    reason = str(LESSONS[mistake.lesson])
    return Advice(mistake.frame, state.moves + 1, mistake.cost, reason, better)


def _summary(game: Game, notes: Notes) -> str:
    """Where the chance went. The four figures add up, but for rounding."""
    start, end = notes.changes[0].seen, notes.changes[-1].seen
    luck = sum(change.seen - change.played for change in notes.changes)
    blanks = {
        "start": round(start),
        "end": round(end),
        "luck": write_points(luck),
        "play": write_points(end - start - luck),
    }
    if game.status == Game.Status.WON:
        words = _("From a %(start)s%% chance to a win: %(luck)s by luck and %(play)s by decisions.")
    else:
        words = _(
            "From a %(start)s%% chance to %(end)s%% at the end: "
            "%(luck)s by luck and %(play)s by decisions."
        )
    return words % blanks


def write_points(points: float) -> str:
    return f"{round(points):+}".replace("-", "−")


def _verdict(game: Game, review: Review, next_move: int) -> tuple[str, str]:
    found = ngettext(
        "Seeing every card, the solver found a win in %(count)s move.",
        "Seeing every card, the solver found a win in %(count)s moves.",
        len(review.line),
    ) % {"count": len(review.line)}
    if game.status == Game.Status.WON:
        return _("Won"), found
    if not review.after:
        return _("Still winnable at the end"), found
    headline = _("Still winnable until move %(move)s") % {"move": next_move}
    if review.after == "lost":
        after = _("After that move, no way of playing wins.")
    else:
        after = _("After that move it found none, but there may still be one.")
    return headline, f"{found} {after}"


def _against_par(game: Game) -> str:
    par, moves = game.deal.par, game.moves
    if game.position or par is None:  # par is for the whole deal
        words = ngettext("%(moves)s move played.", "%(moves)s moves played.", moves)
    elif game.status != Game.Status.WON:
        words = ngettext(
            "%(moves)s move played. Par is %(par)s.",
            "%(moves)s moves played. Par is %(par)s.",
            moves,
        )
    elif moves == par:
        words = _("%(moves)s moves played: exactly par.")
    elif moves > par:
        words = _("%(moves)s moves played: %(gap)s over the par of %(par)s.")
    else:
        words = _("%(moves)s moves played: %(gap)s under the par of %(par)s.")
    return words % {"moves": moves, "par": par, "gap": abs(moves - (par or 0))}
