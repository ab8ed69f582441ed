"""Undo, redo, restart and the counts."""

import pytest

from games.engine.state import apply, fold
from games.engine.table import IllegalMove
from tests.cards import RULE_CASES, won_game

DEAL, LINE = won_game()["deal"], won_game()["moves"]


def test_undo_crosses_a_deal_that_completed_two_runs():
    case = RULE_CASES[0]
    before = fold(case["deal"], case["moves"][:-1])
    after = apply(before, "deal")
    assert len(after.view.runs) == 2
    assert apply(after, "undo").view == before.view


def test_undo_goes_all_the_way_back_through_a_long_game_that_keeps_few_tables():
    states = [fold(DEAL, [])]
    for move in LINE[:-1]:
        states.append(apply(states[-1], move))
    state = states.pop()
    assert len(state.line) > 64
    assert len(state.kept) < 8
    while states:
        state = apply(state, "undo")
        assert state.view == states.pop().view


def test_undo_gives_back_no_moves_and_redo_counts_as_one():
    state = fold(DEAL, [*LINE[:3], "undo", "undo", "redo"])
    assert (state.moves, state.undos, state.score, state.seq) == (4, 2, 494, 6)
    assert list(state.line) == LINE[:2]


def test_restart_is_one_undo_and_can_be_redone_move_by_move():
    state = fold(DEAL, [*LINE[:20], "restart"])
    assert (state.view, state.undos) == (fold(DEAL, []).view, 1)
    assert fold(DEAL, [*LINE[:20], "restart", *["redo"] * 20]).view == fold(DEAL, LINE[:20]).view


def test_a_new_move_leaves_nothing_to_redo():
    with pytest.raises(IllegalMove, match="nothing_to_redo"):
        fold(DEAL, [LINE[0], "undo", "deal", "redo"])


def test_fair_undo_stops_at_the_last_newly_shown_card():
    depth = next(n for n in range(len(LINE)) if fold(DEAL, LINE[:n], "fair").can_undo)
    state = fold(DEAL, [*LINE[:depth], "undo"], "fair")
    assert not state.can_undo
    assert not fold(DEAL, ["deal"], "fair").can_undo
    for action in ("undo", "restart"):
        with pytest.raises(IllegalMove, match="card_shown"):
            apply(state, action)


@pytest.mark.parametrize("action", ["undo", "restart"])
def test_a_game_without_undo_says_so(action):
    with pytest.raises(IllegalMove, match="no_undo"):
        fold(DEAL, [LINE[0], action], "none")


@pytest.mark.parametrize("ending", [LINE, ["resign"], ["expire"]])
def test_a_finished_game_is_final(ending):
    with pytest.raises(IllegalMove, match="finished"):
        fold(DEAL, [*ending, "undo"])
