"""The rules of moving, dealing and completing runs."""

import pytest

from games.engine import deals
from games.engine.choices import choices, legal_moves
from games.engine.progress import is_tidy, progress
from games.engine.state import fold
from games.engine.table import IllegalMove, can_deal, opening, play
from tests.cards import RULE_CASES, WON_GAMES, table, won_game

DEAL = won_game()["deal"]


@pytest.mark.parametrize("case", WON_GAMES, ids=lambda case: f"{case['number']}-{case['suits']}")
def test_a_numbered_deal_has_its_published_cards_and_its_line_wins(case):
    assert deals.numbered(case["number"], case["suits"]) == case["deal"]
    state = fold(case["deal"], case["moves"])
    assert (state.status, progress(state.view)) == ("won", 100)


@pytest.mark.parametrize("case", RULE_CASES, ids=lambda case: case["name"])
def test_a_corner_of_the_rules_gives_the_expected_table(case):
    view = fold(case["deal"], case["moves"]).view
    assert case["expect"] == {
        "columns": [{"down": column.down, "up": list(column.up)} for column in view.columns],
        "stock": view.stock,
        "runs": list(view.runs),
        "legal": sorted(map(list, legal_moves(view))),
        "can_deal": can_deal(view),
    }


@pytest.mark.parametrize(
    ("columns", "move", "cause"),
    [
        (("9S 8H", "TS"), (0, 1, 2), "not_a_run"),
        (("9S", "JS"), (0, 1, 1), "wrong_rank"),
        (("KS", "AS"), (0, 1, 1), "wrong_rank"),
        (("## 9S", "TS"), (0, 1, 2), "too_few"),
        (("", "TS"), (0, 1, 1), "too_few"),
        (("9S", "TS"), (0, -9, 1), "no_column"),
        (("9S", "TS"), "deal", "no_stock"),
    ],
)
def test_an_illegal_move_names_its_cause(columns, move, cause):
    with pytest.raises(IllegalMove, match=cause):
        play(table(*columns), move, DEAL)


def best_for_first_column(*columns):
    return [move for move in choices(table(*columns))[1] if move[0] == 0]


def test_the_best_place_is_the_longest_run_of_the_same_suit():
    assert best_for_first_column("# 8S", "", "9H", "9S", "TS 9S") == [(0, 4, 1)]


def test_the_next_best_place_buries_the_shortest_run_of_another_suit():
    assert best_for_first_column("# 8S", "", "TH 9H", "9D") == [(0, 3, 1)]


def test_an_empty_column_is_the_last_resort_and_no_place_for_a_whole_column():
    assert best_for_first_column("# 8S", "") == [(0, 1, 1)]
    assert best_for_first_column("8S", "") == []


def test_progress_moves_with_the_first_turned_card():
    view = opening(DEAL)
    assert progress(view) == 0
    assert progress(play(view, legal_moves(view)[0], DEAL)) > 0


def test_a_table_is_tidy_when_nothing_is_hidden_or_out_of_order():
    assert is_tidy(table("KS QS 9H", "TH"))
    assert not is_tidy(table("# KS"))
    assert not is_tidy(table("9H TH"))
    assert not is_tidy(table("KS", stock=1))
