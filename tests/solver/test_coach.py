"""The coach tells decisions from luck, by what the player could see."""

from itertools import accumulate

import pytest

from games.engine import deals
from games.engine.foresight import tables_along, turning
from games.engine.table import opening, play, play_line
from games.solver import SKILLS, coach, hint
from games.solver.coach import chances
from tests.cards import table, won_game


def reviewed(deal, line, suits, start=None):
    tables = accumulate(
        line, lambda view, move: play(view, move, deal), initial=start or opening(deal)
    )
    return coach(list(tables), line, suits)


def bot_line(deal, level, moves):
    view, plan, line = opening(deal), None, []
    while len(line) < moves:
        move, _, plan = hint(view, plan, SKILLS[level])
        if not move:
            break
        view = play(view, move, deal)
        line.append(move)
    return line


def test_dealing_with_cards_to_turn_is_named_with_a_plan_that_turns_them():
    deal = deals.numbered(4, 4)
    found = reviewed(deal, ["deal"] * 5, 4)
    assert 1 <= len(found.mistakes) <= 3
    assert found.mistakes == sorted(found.mistakes, key=lambda mistake: -mistake.cost)
    worst = found.mistakes[0]
    before = play_line(opening(deal), ["deal"] * worst.depth, deal)
    assert worst.lesson == "turn_first"
    assert turning(tables_along(before, worst.better)[-1])


def test_a_careless_deal_is_named_in_an_easy_game_where_it_costs_few_points():
    [mistake] = reviewed(deals.numbered(6, 1), ["deal"], 1).mistakes
    assert mistake.lesson == "turn_first"
    assert mistake.cost < 0.04


def test_decisions_and_luck_add_up_to_the_result():
    game = won_game()
    found = reviewed(game["deal"], game["moves"], 1)
    decided = sum(each.played - each.before for each in found.decisions)
    assert found.opening + decided + found.luck == pytest.approx(1)
    assert all(each.seen == each.played for each in found.decisions if not each.shows_cards)


def test_a_move_is_judged_alike_whichever_card_it_turns():
    deal = deals.numbered(617, 4)
    move = hint(opening(deal)).move
    place = 10 * (opening(deal).columns[move[0]].down - 1) + move[0]
    judged = []
    for swap in range(90, 96):
        cards = list(deal)
        cards[place], cards[swap] = cards[swap], cards[place]
        judged += reviewed(tuple(cards), [move], 4).decisions
    assert len({each.played for each in judged}) == 1 < len({each.seen for each in judged})


def test_a_sure_win_counts_as_certain_and_a_dead_end_as_lost():
    sure = table("KS QS JS TS 9S 8S 7S", "AS 4S 6S", "5S 3S 2S", *[""] * 7, runs="S" * 7)
    assert [coach([view], [], 1).opening for view in (sure, table("# 8H", "# 2S"))] == [1, 0]


def test_good_play_is_left_alone_and_is_more_accurate_than_poor_play():
    deal = deals.numbered(3, 2)
    poor, good = (reviewed(deal, bot_line(deal, level, 50), 2) for level in (0, 3))
    assert poor.accuracy + 0.1 < good.accuracy
    assert good.mistakes == []


def test_moves_that_can_be_taken_back_cost_no_search(monkeypatch):
    start, searches, search = table("# 9S 8H", "# 9D", stock=1), [], chances.plan_for
    monkeypatch.setattr(chances, "plan_for", lambda *args: searches.append(1) or search(*args))
    found = reviewed(deals.numbered(1, 4), [(0, 1, 1), (1, 0, 1)] * 2000, 4, start)
    assert (len(searches), found.decisions, found.accuracy) == (1, [], None)
