"""Hints are legal, honest, and never go round in circles."""

import random

import pytest

from games.engine import deals
from games.engine.table import is_won, opening, play, play_line
from games.solver import hint
from games.solver.hints import advice
from games.solver.hints.planner import plan_for
from tests.cards import table
from tests.solver.tables import SHORT_TABLE_DEAL, careless_game


def follow_hints(view, deal, effort):
    """Plays until no hint is left, and returns the last table. The engine refuses illegal moves."""
    visited = {view}
    while (move := hint(view, effort).move) is not None:
        view = play(view, move, deal)
        assert view not in visited
        visited.add(view)
    assert view.stock == 0
    return view


def test_following_hints_through_a_thousand_deals_repeats_no_position(monkeypatch):
    # The narrowest planner is the quickest, and the likeliest to lose its thread.
    monkeypatch.setitem(advice._SHAPES, "quick", advice._SHAPES["quick"][-1:])
    for number in range(1, 1001):
        deal = deals.numbered(number, suits=(4, 1, 4, 2)[number % 4])
        follow_hints(opening(deal), deal, "quick")


@pytest.mark.parametrize("suits", [1, 2, 4])
def test_full_hints_repeat_no_position_and_win_games(suits):
    games = (deals.numbered(number, suits) for number in range(1, 21))
    assert any(is_won(follow_hints(opening(deal), deal, "full")) for deal in games)


def test_hints_pick_up_a_careless_game():
    for number in range(1, 21):
        deal, rng = deals.numbered(number, 2), random.Random(number)
        follow_hints(rng.choice(careless_game(deal, rng)[1]), deal, "quick")


def test_a_planner_that_goes_round_in_circles_is_not_followed(monkeypatch):
    def to_and_fro(view, shape):
        return ((0, 1, 1),) if len(view.columns[0].up) == 2 else ((1, 0, 1),)

    monkeypatch.setattr(advice, "plan_for", to_and_fro)
    assert hint(table("9S 8H", "9D", stock=1)).move == "deal"
    assert hint(table("9S 8H", "9D", "", stock=1)).move == (0, 2, 1)
    assert hint(table("9S 8H", "9D", "# 4C", "5H")).move == (2, 3, 1)


def with_hidden_cards_shuffled(deal, view):
    places = [10 * row + c for c, column in enumerate(view.columns) for row in range(column.down)]
    places += range(104 - 10 * view.stock, 104)
    sources = dict(zip(places, random.Random(1).sample(places, len(places)), strict=True))
    return tuple(deal[sources.get(place, place)] for place in range(104))


def test_hints_ignore_the_hidden_cards():
    deal, line = deals.numbered(617, 4), []
    for _ in range(30):
        view = play_line(opening(deal), line, deal)
        other = with_hidden_cards_shuffled(deal, view)
        assert other != deal
        first = hint(view)
        plan_for.cache_clear()
        assert hint(play_line(opening(other), line, other)) == first
        line.append(first.move)


def test_tidy_runs_with_an_empty_column_and_stock_left_get_a_move_that_fills_it():
    view = table("KS QS", "", *["KS QS"] * 2, *["9S 8S"] * 3, *["5S 4S"] * 3, stock=2, runs="S" * 5)
    advised = hint(view)
    assert advised.move[1] == 1
    assert advised.reason == "Fills an empty column, so that you can deal."


def test_with_fewer_than_ten_cards_the_hint_comes_to_the_deal():
    view = table("KS QS JS", *[""] * 9, stock=1, runs="S" * 7)
    assert is_won(follow_hints(view, SHORT_TABLE_DEAL, "full"))


@pytest.mark.parametrize(
    ("columns", "move", "reason"),
    [
        (("# 8H", "# 9S"), (0, 1, 1), "Turns a card."),
        (("KS QS JS TS 9S 8S 7S 6S 5S 4S 3S 2S", "KH AS"), (1, 0, 1), "Completes a run."),
        (("# 8H 2C", "KH 9S", "KD 3D"), (0, 2, 1), "Works towards turning a card."),
        (("# 8H", "# 2S"), None, "No moves from here can turn a card or complete a run."),
    ],
)
def test_a_hint_gives_its_reason(columns, move, reason):
    assert hint(table(*columns)) == (move, reason)


def test_the_hint_is_to_deal_when_nothing_moves():
    assert hint(table("# 8H", "# 2S", stock=3)).move == "deal"
