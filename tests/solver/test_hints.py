"""Hints are legal, honest, and never go round in circles."""

import random

import pytest

from games.engine import deals
from games.engine.foresight import turning
from games.engine.table import is_won, opening, play, play_line
from games.solver import SKILLS, hint
from games.solver.hints import advice, plans
from games.solver.hints.spelling import spell_out, turn_first
from tests.cards import table
from tests.solver.tables import SHORT_TABLE_DEAL, careless_game


def follow_hints(view, deal, skill=SKILLS[-1]):
    """Plays until no hint is left, and returns the last table. The engine refuses illegal moves."""
    visited, found = {view}, hint(view, None, skill)
    while found.move:
        view = play(view, found.move, deal)
        assert view not in visited
        visited.add(view)
        found = hint(view, found.plan, skill)
    assert view.stock == 0
    return view


@pytest.mark.slow
def test_following_hints_through_many_deals_repeats_no_position():
    # The narrowest planners are the quickest, and the likeliest to lose their thread.
    for number in range(1, 301):
        deal = deals.numbered(number, suits=(4, 1, 4, 2)[number % 4])
        follow_hints(opening(deal), deal, SKILLS[number % 3])


@pytest.mark.parametrize("suits", [1, 2, 4])
def test_hints_repeat_no_position_and_win_games(suits):
    games = (deals.numbered(number, suits) for number in range(1, 21))
    assert any(is_won(follow_hints(opening(deal), deal, SKILLS[3])) for deal in games)


def test_hints_pick_up_a_careless_game():
    for number in range(1, 11):
        deal, rng = deals.numbered(number, 2), random.Random(number)
        follow_hints(rng.choice(careless_game(deal, rng)[1]), deal, SKILLS[3])


def test_looking_ahead_changes_some_plans_and_still_ends_each_in_a_turned_card():
    plain, looking = plans.GLANCE, plans.GLANCE._replace(looks_at=5)
    deal = deals.numbered(1, 4)
    views = careless_game(deal, random.Random(1))[1][:60]
    pairs = [[plans.plan_for(view, 4, skill) for skill in (plain, looking)] for view in views]
    changed = [ahead for first, ahead in pairs if ahead.moves != first.moves]
    assert 0 < len(changed) < len(pairs) / 2
    assert all(turning(plan.tables[-1]) for plan in changed)


@pytest.mark.parametrize("skill", [plans.GLANCE, plans.COACH])
def test_a_plan_of_several_searches_repeats_no_table(skill):
    view = table(
        "## 4C 3D 2D AD KS QS JS TS 9S 8S 7S 6S 5S 4H 3D 2D AD 7S 6D 5D 4S 3S 2S AS",
        "##### KH QD 7D 6D 5D 4H 3H 2H AH 6H",
        "### KC",
        "##### 8H 7H 5C 4D 3H 2C AS KC QC",
        "7C 6C",
        "TC 9C",
        "TH 5S 4S KD QC JC TC 9D 8D 7D",
        "### KD QD JD TD 9C 8C KS AH TH 9D 8D 7C 6C 5C 4C 3C 2H AC",
        "9H 8H 7H 6H KH QH",
        "QS JS TS 9S",
    )
    tables = plans.plan_for(view, 4, skill).tables
    assert len(set(tables)) == len(tables) > 1


def test_a_plan_is_kept_while_it_is_followed_or_undone_and_dropped_when_it_is_left():
    view = table("# 9S 8H 7S", "KH TD", "", "", "KD 2C", "KC 4C 3D")
    first = hint(view)
    followed = play(view, first.move, SHORT_TABLE_DEAL)
    assert hint(followed, first.plan).plan is first.plan
    assert hint(view, first.plan) == first
    elsewhere = play(view, (5, 3, 1), SHORT_TABLE_DEAL)
    assert hint(elsewhere, first.plan) == hint(elsewhere)


def test_when_the_planner_finds_nothing_the_hint_still_gets_somewhere(monkeypatch):
    monkeypatch.setattr(advice, "plan_for", lambda view, *_: plans.Plan((), (view,), -1.0))
    assert hint(table("9S 8H", "9D", stock=1)).move == "deal"
    assert hint(table("9S 8H", "9D", "", stock=1)).move == (0, 2, 1)
    assert hint(table("9S 8H", "9D", "# 4C", "5H")).move == (2, 3, 1)


@pytest.mark.parametrize(
    ("columns", "count", "length"),
    [
        (("KS 9S 8H", "TD", "9C"), 2, 3),
        (("KS 9S 8H", "TD", ""), 2, 3),
        (("KS 9S 8H 7S 6H", "TD", "", ""), 4, 9),
        (("KS 9S 8H 7H 6S", "TD", "", "8C"), 4, 9),
    ],
)
def test_a_mixed_sequence_is_shifted_by_way_of_spare_places(columns, count, length):
    view = table(*columns)
    moves, _ = spell_out(view, [(0, 1, count)])
    shifted = play_line(view, moves, SHORT_TABLE_DEAL).columns
    assert (len(moves), shifted[1].up[1:]) == (length, view.columns[0].up[1:])
    assert shifted[2:] == view.columns[2:]


def test_a_move_that_can_wait_is_put_off_until_a_card_has_turned():
    view = table("KS 4H", "KD 5H", "# 8C 2D", "KH 3S", "KC 9C")
    assert turn_first(view, [(0, 1, 1), (2, 3, 1), (2, 4, 1)]) == [(2, 3, 1), (2, 4, 1), (0, 1, 1)]


def test_cards_that_would_move_twice_go_straight_to_their_place():
    view = table("KS 4H", "KD 5S", "KH 5H")
    assert spell_out(view, [(0, 1, 1), (1, 2, 1)]) == ([(0, 2, 1)], True)


def test_tidy_runs_with_an_empty_column_and_stock_left_get_a_move_that_fills_it():
    view = table("KS QS", "", *["KS QS"] * 2, *["9S 8S"] * 3, *["5S 4S"] * 3, stock=2, runs="S" * 5)
    advised = hint(view)
    assert advised.move[1] == 1
    assert advised.reason == "fills"


def test_with_fewer_than_ten_cards_the_hint_comes_to_the_deal():
    view = table("KS QS JS", *[""] * 9, stock=1, runs="S" * 7)
    assert is_won(follow_hints(view, SHORT_TABLE_DEAL))


@pytest.mark.parametrize(
    ("columns", "move", "reason"),
    [
        (("# 8H", "# 9S"), (0, 1, 1), "turns"),
        (("KS QS JS TS 9S 8S 7S 6S 5S 4S 3S 2S", "KH AS"), (1, 0, 1), "completes"),
        (("# 8H 2C", "KH 9S", "KD 3D"), (0, 2, 1), "to_turn"),
        (("# 8H", "# 2S"), None, "stuck"),
    ],
)
def test_a_hint_gives_its_reason(columns, move, reason):
    assert hint(table(*columns))[:2] == (move, reason)


def test_the_hint_is_to_deal_when_nothing_moves():
    assert hint(table("# 8H", "# 2S", stock=3)).move == "deal"
