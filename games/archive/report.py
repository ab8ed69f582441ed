"""Puts a review into words. Only a proof may be called a loss."""

from typing import Literal

from msgspec import Struct

from games.archive import frames, selectors
from games.archive.frames import Film
from games.archive.models import Review
from games.play import log
from games.play.models import Game


class Report(Struct, frozen=True, omit_defaults=True):
    state: Literal["none", "running", "done"]
    percent: int = 0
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
    if review is None or not (review.done or review.is_under_way):
        return Report("none")
    if not review.done:
        return Report("running", review.percent)
    par = _against_par(review.game)  # its par may be newer than that of `game`
    if review.frame is None:
        detail = "The solver found no win even from the opening. There may still be one."
        return Report("done", 100, "No win found", detail, par)
    position = selectors.position(game, review.frame)
    headline, detail = _verdict(game, review, position.moves + 1)
    return Report(
        state="done",
        percent=100,
        headline=headline,
        detail=detail,
        par=par,
        frame=review.frame,
        turning_point=game.status == Game.Status.LOST,
        alternative=frames.film_of_line(position, [log.ACTIONS[code] for code in review.line]),
    )


def _verdict(game: Game, review: Review, next_move: int) -> tuple[str, str]:
    win = f"a win in {_moves(len(review.line))}"
    if game.status == Game.Status.WON:
        return "Won", f"Seeing every card, the solver found {win}."
    if not review.after:
        return "Still winnable at the end", f"From the last position, the solver found {win}."
    before = f"Seeing every card, the solver found {win} just before it."
    if review.after == "lost":
        return f"Lost at move {next_move}", f"{before} After it, no way of playing wins."
    return (
        f"No win found after move {next_move}",
        f"{before} After it the solver found none, but there may still be one.",
    )


def _against_par(game: Game) -> str:
    par, played = game.deal.par, f"{_moves(game.moves)} played"
    if game.position:  # par is for the whole deal
        return f"{played}."
    if par is None:
        return f"{played}. Par is not known."
    if game.status != Game.Status.WON:
        return f"{played}. Par is {par}."
    if game.moves == par:
        return f"{played}: exactly par."
    side = "over" if game.moves > par else "under"
    return f"{played}: {abs(game.moves - par):,} {side} the par of {par}."


def _moves(count: int) -> str:
    return f"{count:,} move{'s' * (count != 1)}"
