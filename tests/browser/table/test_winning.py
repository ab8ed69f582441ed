"""A whole game by each way of playing."""

import pytest
from playwright.sync_api import expect

from tests.browser.table.games import BEST_PLACES, LINE, PHONE, shown_after, stored

# How many of a game's last moves are made on the page.
ENDING_AND_WHOLE = [8, pytest.param(1000, marks=pytest.mark.slow, id="all")]


def expect_a_win(table, moves):
    result = table.page.locator("#result")
    expect(result.get_by_role("heading", name="You won!")).to_be_visible()
    expect(result.locator(".figures")).to_contain_text(f"Moves{moves} Score{1300 - moves}")
    assert (stored(table).status, stored(table).moves) == ("won", moves)


@pytest.mark.parametrize(
    ("way", "line"), [("drag", LINE), ("double_click", BEST_PLACES), ("type", LINE)]
)
@pytest.mark.parametrize("last", ENDING_AND_WHOLE)
def test_a_game_is_won_by(sit, way, line, last):
    table = sit(line[:-last])
    table.play(line[-last:], by=getattr(table, way))
    expect_a_win(table, len(line))


@pytest.mark.parametrize("last", ENDING_AND_WHOLE)
def test_a_game_is_won_by_touch_on_a_phone(sit, last):
    table = sit(LINE[:-last], viewport=PHONE, has_touch=True, is_mobile=True)
    table.play(LINE[-last:], by=table.tap)
    expect_a_win(table, len(LINE))


@pytest.mark.slow
def test_a_game_is_won_by_clicks_over_a_200_ms_round_trip(sit, link):
    table = sit(base_url=link.url, reduced_motion="no-preference")
    link.round_trip = 0.2
    table.play(LINE)
    expect_a_win(table, len(LINE))


def test_the_win_screen_names_a_first_win_and_leads_on(sit):
    """With an undo, since a flawless win so near par is held for an administrator."""
    table = sit([LINE[0], "undo", *LINE[:-1]], terms={"ranked": True}).play(LINE[-1:])
    page, won = table.page, table.key
    expect(page.locator("#result[open]")).to_contain_text("First 1-suit win")
    page.keyboard.press("Escape")
    page.get_by_role("button", name="See the result").click()
    page.get_by_role("button", name="New game").click()
    expect(page.get_by_role("heading", level=1)).to_have_text("1 suit")
    assert table.key != won


def test_resigning_asks_first_and_is_final(sit):
    table = sit(LINE[:3])
    table.choose("Resign")
    table.page.get_by_role("button", name="Keep playing").click()
    table.play(LINE[3:4]).choose("Resign")
    table.page.get_by_role("dialog").get_by_role("button", name="Resign").click()
    expect(table.page.locator("#result")).to_contain_text("Game over")
    table.page.reload()
    expect(table.page.locator("#result")).to_contain_text("Game over")
    assert (stored(table).status, stored(table).moves) == ("lost", 4)
    table.page.get_by_role("button", name="Try this deal again").click()
    expect(table.page.locator("#moves")).to_have_text("0")
    assert table.read() == shown_after([])
