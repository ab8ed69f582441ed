"""Wins, par and proofs, each checked against the engine."""

import random
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from itertools import accumulate

import pytest

from games.engine import deals
from games.engine.cards import deck
from games.engine.choices import legal_moves
from games.engine.table import is_won, opening, play, play_line
from games.solver import par, solve, winnable_deal
from games.solver.proof.exhaust import exhaust
from games.solver.search.packing import pack_table
from games.solver.search.styles import style
from games.solver.wins import one_pass
from tests.cards import WON_GAMES, table
from tests.solver.tables import DEAD_DEAL, SHORT_TABLE_DEAL, careless_game, reachable

AMPLE = 60


def wins(view, line, deal):
    return is_won(play_line(view, line, deal))


def views_along(line, deal):
    return list(accumulate(line, lambda view, move: play(view, move, deal), initial=opening(deal)))


@pytest.mark.parametrize("suits", [1, 2, 4])
def test_numbered_deals_are_won(suits):
    for number in range(1, 21):
        deal = deals.numbered(number, suits)
        verdict = solve(opening(deal), deal, AMPLE)
        assert verdict.result == "won"
        assert wins(opening(deal), verdict.line, deal)


def test_a_deal_that_the_tuned_styles_all_lose_is_won_by_a_variation():
    deal = deals.numbered(19233, suits=4)
    assert wins(opening(deal), solve(opening(deal), deal, AMPLE).line, deal)


def test_a_win_is_found_from_the_middle_of_a_won_game():
    for game in WON_GAMES[::3]:
        for depth in range(0, len(game["moves"]) + 1, 25):
            view = play_line(opening(game["deal"]), game["moves"][:depth], game["deal"])
            verdict = solve(view, game["deal"], AMPLE)
            assert verdict.result == "won"
            assert wins(view, verdict.line, game["deal"])


def test_a_won_table_needs_no_moves():
    game = WON_GAMES[0]
    view = play_line(opening(game["deal"]), game["moves"], game["deal"])
    assert solve(view, game["deal"]) == ("won", ())


def test_both_searches_deal_onto_empty_columns_when_fewer_than_ten_cards_are_left():
    view, deal = table("KS QS JS", *[""] * 9, stock=1, runs="S" * 7), SHORT_TABLE_DEAL
    assert wins(view, one_pass(*pack_table(view, deal), style("fast"), 8), deal)
    assert not exhaust(*pack_table(view, deal), 2000).exhausted


@pytest.mark.parametrize("suits", [1, 2, 4])
def test_no_position_on_a_winning_line_is_called_lost(suits):
    for number in range(1, 16):
        deal = deals.numbered(number, suits)
        views = views_along(solve(opening(deal), deal, AMPLE).line, deal)
        for view in views[len(views) // 2 :]:
            line, exhausted = exhaust(*pack_table(view, deal), 2000)
            assert not exhausted
            assert line is None or wins(view, line, deal)
        assert len(exhaust(*pack_table(views[-2], deal), 2000).line) == 1


def test_a_deal_with_no_move_at_all_is_proved_lost():
    assert solve(opening(DEAD_DEAL), DEAD_DEAL, AMPLE) == ("lost", ())


def test_a_proof_visits_exactly_the_positions_that_the_engine_can_reach():
    checked = 0
    for number in range(1, 101):
        deal = deals.numbered(number, 4)
        _, views = careless_game(deal, random.Random(number))
        for view in views[-2:]:
            positions = reachable(view, deal, most=400)
            if positions and len(positions) > 1:
                checked += 1
                assert exhaust(*pack_table(view, deal), len(positions), prune=False).exhausted
                assert not exhaust(
                    *pack_table(view, deal), len(positions) - 1, prune=False
                ).exhausted
    assert checked >= 20


@pytest.mark.parametrize("suits", [1, 2, 4])
def test_pruning_by_outlines_never_cuts_off_the_way_to_a_card_or_a_run(suits):
    ways = 0
    for number in range(1, 41):
        deal, rng = deals.numbered(number, suits), random.Random(number)
        line = solve(opening(deal), deal, AMPLE).line
        for view in [view for view in views_along(line, deal) if not view.stock][:-1:5]:
            view = play(view, rng.choice(legal_moves(view)), deal)
            for known in (deal, None):
                search = partial(exhaust, *pack_table(view, known), 1500, len(view.runs) + 1)
                if plain := search(prune=False).line:
                    ways += 1
                    assert search().line == plain
    assert ways > 100


def test_outlines_prove_losses_that_have_too_many_positions_to_visit():
    proved = 0
    for number in range(1, 41):
        deal = deals.numbered(number, 4)
        packed = pack_table(careless_game(deal, random.Random(number))[1][-1], deal)
        proved += exhaust(*packed, 500).exhausted and not exhaust(*packed, 500, prune=False)[1]
    assert proved


def test_running_out_of_time_is_not_called_lost():
    deal = deals.numbered(14934, 4)
    assert solve(opening(deal), deal, 0.05) == ("unknown", ())


@pytest.mark.parametrize("suits", [1, 2, 4])
def test_a_fresh_deal_is_a_new_shuffle_with_a_winning_line(suits):
    (deal, line), (other, _) = winnable_deal(suits), winnable_deal(suits)
    assert deal != other
    assert sorted(deal) == sorted(deck(suits))
    assert wins(opening(deal), line, deal)


@pytest.mark.parametrize("suits", [1, 2, 4])
def test_par_is_shorter_than_the_first_win(suits):
    deal = deals.numbered(617, suits)
    first = solve(opening(deal), deal, AMPLE).line
    line = par(deal, seconds=AMPLE)
    assert wins(opening(deal), line, deal)
    assert len(line) < len(first)
    assert par(deal, known=first, seconds=0) == first


def test_a_deal_that_cannot_be_won_has_no_par():
    assert par(DEAD_DEAL) is None


def test_threads_do_not_disturb_each_other():
    def line_for(number):
        deal = deals.numbered(number, 2)
        return solve(opening(deal), deal, AMPLE).line

    with ThreadPoolExecutor(4) as threads:
        assert list(threads.map(line_for, range(1, 61))) == [line_for(n) for n in range(1, 61)]
