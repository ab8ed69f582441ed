"""The last position of a game that is known to be winnable."""

import random

from games.engine import deals
from games.engine.table import is_won, opening, play, play_line
from games.solver import last_winnable, solve
from tests.cards import won_game
from tests.solver.tables import DEAD_DEAL, careless_game, moves_of


def test_a_game_that_is_still_winnable_is_kept_whole():
    game = won_game(617, 2)
    deal, line = game["deal"], game["moves"][:60]
    found = last_winnable(deal, line, seconds=60)
    assert (found.depth, found.after) == (60, None)
    assert is_won(play_line(opening(deal), [*line, *found.line], deal))


def test_a_careless_game_is_cut_before_its_end_with_a_win_from_there():
    deal, progress = deals.numbered(3, 4), []
    line, _ = careless_game(deal, random.Random(3))
    found = last_winnable(deal, line, seconds=2, on_progress=progress.append)
    assert found.depth < len(line)
    assert is_won(play_line(opening(deal), [*line[: found.depth], *found.line], deal))
    assert len(progress) > 2
    assert progress == sorted(progress)
    assert progress[-1] == 1


def test_a_move_that_is_proved_to_lose_is_named():
    for number in range(1, 40):
        deal = deals.numbered(number, 4)
        win = solve(opening(deal), deal, 60).line
        depth = 1 + max(index for index, move in enumerate(win) if move == "deal")
        view = play_line(opening(deal), win[:depth], deal)
        for move in moves_of(view):
            if solve(play(view, move, deal), deal, 0.01).result == "lost":
                found = last_winnable(deal, [*win[:depth], move], seconds=60)
                assert (found.depth, found.after) == (depth, "lost")
                return
    raise AssertionError("No losing move was found to try.")


def test_a_deal_that_cannot_be_won_has_no_winnable_position():
    assert last_winnable(DEAD_DEAL, ["deal", "deal"]) is None
