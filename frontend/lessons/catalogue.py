"""Finds a lesson by its name, or by a game of it."""

from functools import cache
from itertools import pairwise

from frontend.lessons.first_game import FIRST_GAME
from frontend.lessons.lesson import Lesson
from frontend.lessons.puzzles import PUZZLES
from games.engine.deals import to_text
from games.play.models import Game

BY_NAME: dict[str, Lesson] = {lesson.name: lesson for lesson in (FIRST_GAME, *PUZZLES)}
NEXT = dict(pairwise(puzzle.name for puzzle in PUZZLES))


def lesson_of(game: Game) -> Lesson | None:
    """A game is known for a lesson by its cards and first table, so it stores nothing more."""
    lesson = _by_cards().get(game.deal.text) if game.position else None
    return lesson if lesson and game.first_view == lesson.setting.view else None


@cache
def _by_cards() -> dict[str, Lesson]:
    return {to_text(lesson.setting.cards): lesson for lesson in BY_NAME.values()}
