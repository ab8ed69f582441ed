"""What the first game and the strategy page claim, checked by the engine and the solver."""

import pytest

from frontend.lessons.first_game import FIRST_GAME
from frontend.lessons.puzzles import PUZZLES
from games import solver
from games.engine.cards import deck
from games.engine.choices import legal_moves
from games.engine.deals import FACE_DOWN
from games.engine.progress import face_down
from games.engine.table import is_won, play
from tests.cards import hidden_places

every_puzzle = pytest.mark.parametrize("puzzle", PUZZLES, ids=lambda puzzle: puzzle.name)


def meets_goal(lesson, view):
    first, goal = lesson.setting.view, lesson.goal
    return (
        face_down(first) - face_down(view) >= goal.turned
        and len(view.runs) - len(first.runs) >= goal.completed
        and sum(not column.up for column in view.columns) >= goal.empty
    )


def fewest_moves(lesson, view):
    """To the goal with no deal, by trying every move. None if there is no way."""
    seen, views, moves = {view}, {view}, 0
    while views:
        if any(meets_goal(lesson, each) for each in views):
            return moves
        after = {
            play(each, move, lesson.setting.cards) for each in views for move in legal_moves(each)
        }
        views, moves = after - seen, moves + 1
        seen |= views
    return None


@pytest.mark.parametrize("lesson", [FIRST_GAME, *PUZZLES], ids=lambda lesson: lesson.name)
def test_every_card_is_in_one_place_and_the_line_just_reaches_the_goal(lesson):
    view, cards = lesson.setting.view, lesson.setting.cards
    placed = [cards[place] for place in hidden_places(view)]
    placed += [card for column in view.columns for card in column.up]
    placed += [rank + suit for suit in view.runs for rank in "A23456789TJQK"]
    assert sorted(placed) == sorted(cards) == sorted(deck(lesson.setting.suits))
    assert all(column.down <= most for column, most in zip(view.columns, FACE_DOWN, strict=True))
    reached = [meets_goal(lesson, table) for table in lesson.tables]
    assert reached == [False] * len(lesson.steps) + [True]


def test_the_first_game_ends_in_a_win():
    assert is_won(FIRST_GAME.tables[-1])


@every_puzzle
def test_no_way_is_shorter_than_the_answer(puzzle):
    assert fewest_moves(puzzle, puzzle.setting.view) == len(puzzle.steps)


@every_puzzle
def test_the_tempting_move_puts_the_goal_out_of_reach(puzzle):
    setting = puzzle.setting
    assert fewest_moves(puzzle, play(setting.view, puzzle.trap, setting.cards)) is None


@every_puzzle
def test_the_answer_moves_no_card_that_was_hidden(puzzle):
    def movers(cards):
        view = puzzle.setting.view
        for step in puzzle.steps:
            source, target, count = step.move
            yield view.columns[source].up[-count:], view.columns[target].up[-1:]
            view = play(view, step.move, cards)

    assert list(movers(puzzle.setting.cards)) == list(movers(("KC",) * 104))


@every_puzzle
def test_the_game_can_be_won_after_the_answer(puzzle):
    assert solver.solve(puzzle.tables[-1], puzzle.setting.cards, seconds=20).result == "won"


@pytest.mark.django_db
def test_a_lesson_is_known_by_its_game_and_leads_only_its_player(client):
    page = client.post("/lessons/first-game/").url
    assert 'id="lesson"' in client.get(page).text
    assert 'id="lesson"' not in type(client)().get(page).text
    assert client.post("/lessons/no-such/").status_code == 404
