"""Hints, par and "Can I still win?", against the real solver."""

import re

from playwright.sync_api import expect

from games.engine.progress import is_tidy
from games.play.models import Game
from tests.browser.table.games import (
    LINE,
    agrees_with_server,
    alter,
    rule_case,
    state_after,
    stored,
    stuck_deal,
)


def test_a_hint_points_at_a_move_that_can_be_made(sit):
    deal, moves = rule_case("an empty column forbids")  # so that the hint cannot be a deal
    table = sit(moves, deal=deal)
    table.page.keyboard.press("h")
    said = "() => document.getElementById('remark').textContent"  # it goes away by itself
    remark = table.page.wait_for_function(said).json_value()
    assert "Move the" in remark
    expect(table.board.locator(".arrow")).to_be_visible()
    source, target = (int(n) - 1 for n in re.findall(r"column (\d+)", remark)[:2])
    table.play([(source, target, table.board.locator(".card.pointed").count())])
    assert stored(table).moves == len(moves) + 1
    expect(table.board.locator(".arrow")).to_have_count(0)


def test_par_comes_to_the_table_and_the_win_screen(sit):
    table = sit(LINE[:-1])
    expect(table.page.locator("#par")).to_have_text(re.compile(r"\d+"))
    par = Game.objects.get(key=table.key).deal.par
    expect(table.page.locator("#par")).to_have_text(str(par))
    table.play(LINE[-1:])
    expect(table.page.locator("#result .figures")).to_contain_text(f"Par{par}")


def test_the_solver_warns_first_and_then_shows_the_win(sit):
    table = sit(LINE[:-3], terms={"ranked": True})
    page = table.page
    table.choose("Can I still win?")
    expect(page.get_by_role("dialog")).to_contain_text("becomes unranked")
    page.get_by_role("button", name="Keep playing").click()
    assert not Game.objects.get(key=table.settle().key).assisted
    table.choose("Can I still win?")
    page.get_by_role("button", name="Ask, and play unranked").click()
    expect(page.locator("#offer")).to_contain_text("can still be won")
    expect(page.locator("#standing")).to_have_text("With help")
    page.get_by_role("button", name="Show me the win").click()
    expect(page.locator("#result-title")).to_have_text("Played by the solver")


def test_showing_the_win_can_be_stopped(sit):
    table = sit()
    page = table.page
    page.clock.install()
    table.choose("Can I still win?")
    page.get_by_role("button", name="Show me the win").click()
    expect(page.locator("#moves")).not_to_have_text("0")
    page.get_by_role("button", name="Stop").click()
    moves = stored(table.settle()).moves
    page.clock.run_for(3000)
    assert stored(table.settle()).moves == moves
    assert agrees_with_server(table)


def test_a_lost_game_goes_back_to_where_it_can_be_won(sit):
    table = sit(["deal"] * 5, deal=stuck_deal())
    page = table.page
    page.get_by_role("button", name="Find a way back").click()
    expect(page.locator("#offer")).to_contain_text("No, there is no win from here.")
    back = int(re.search(r"(\d+) moves? back", page.locator("#offer").inner_text())[1])
    page.get_by_role("button", name="Go back").click()
    expect(table.board.locator(".stock .card")).to_have_count(back)
    table.settle().choose("Can I still win?")
    expect(page.locator("#offer")).to_contain_text("can still be won")


def test_no_win_found_is_never_worded_as_lost(sit):
    """Whether a real search runs out of time depends on the machine, so the answer is set here."""
    table = sit()
    alter(table, "verdict", lambda verdict: verdict.update(result="unknown", line=None))
    table.choose("Can I still win?")
    expect(table.page.locator("#offer")).to_contain_text("there may still be one")


def test_a_game_with_only_tidying_left_offers_to_finish(sit):
    tidy = next(n for n in range(len(LINE)) if is_tidy(state_after(LINE[:n]).view))
    table = sit(LINE[: tidy - 1])
    expect(table.page.locator("#offer")).to_be_empty()
    table.play(LINE[tidy - 1 : tidy]).page.get_by_role("button", name="Finish it").click()
    expect(table.page.locator("#result")).to_contain_text("You won!")
