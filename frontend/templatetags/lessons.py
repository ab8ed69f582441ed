"""Lessons, for the game page and the strategy page."""

from django import template

from frontend.lessons import catalogue
from frontend.lessons.first_game import FIRST_GAME
from frontend.lessons.lesson import Lesson
from frontend.lessons.puzzles import Puzzle
from games.engine.progress import face_down
from games.engine.table import View
from games.play.models import Game

register = template.Library()
register.filter("lesson", catalogue.lesson_of)


@register.inclusion_tag("play/_lesson.html", takes_context=True)
def teach(context: template.Context, lesson: Lesson) -> dict[str, object]:
    """What js/game/lesson.js needs. The tables show only cards that the line itself turns up."""
    first, goal = lesson.setting.view, lesson.goal
    plan = {
        "steps": [
            {
                **step._asdict(),
                "table": [[each.down, each.up] for each in table.columns],
                "runs": len(table.runs),
            }
            for step, table in zip(lesson.steps, lesson.tables, strict=False)
        ],
        "goal": {
            "down": face_down(first) - goal.turned,
            "runs": len(first.runs) + goal.completed,
            "empty": goal.empty,
        },
        "stock": first.stock if isinstance(lesson, Puzzle) else None,
    }
    following = catalogue.NEXT.get(lesson.name)
    return {"plan": plan, "following": following, "csrf_token": context.get("csrf_token")}


@register.filter
def is_first_game(game: Game) -> bool:
    return catalogue.lesson_of(game) is FIRST_GAME


@register.filter
def diagram(view: View) -> str:
    """The table as js/diagrams.js reads it."""
    return "|".join(
        "#" * column.down
        + " ".join(f"({card})" for card in column.up[: len(column.up) - column.run])
        + " ".join(column.up[len(column.up) - column.run :])
        for column in view.columns
    )
