"""How the cards look and move."""

import pytest
from playwright.sync_api import expect

from tests.browser.table.games import BEST_PLACES, LINE, PHONE, shown_after

LAPTOP = {"width": 1366, "height": 650}

# The colour in the middle of a picture's right edge, which on a card is paper.
PAPER = """async (bytes) => {
  const picture = await createImageBitmap(new Blob([new Uint8Array(bytes)]));
  const pen = new OffscreenCanvas(picture.width, picture.height).getContext("2d");
  pen.drawImage(picture, 0, 0);
  return [...pen.getImageData(picture.width - 4, picture.height / 2, 1, 1).data].slice(0, 3);
}"""


def stop_the_page_clock(table):
    """Timers then wait for the test. The page is loaded anew."""
    table.page.clock.install(time=0)
    table.page.clock.pause_at(1000)
    table.page.reload()
    return table.settle()


@pytest.mark.parametrize("reported", ["dark", "light"])
def test_cards_stay_white_when_the_browser_forces_dark_pages(sit, reported):
    """A browser that still reports a light scheme lets no page opt out."""
    table = sit(color_scheme=reported)
    devtools = table.page.context.new_cdp_session(table.page)
    devtools.send("Emulation.setAutoDarkModeOverride", {"enabled": True})
    table.page.reload()
    table.settle()
    for theme in ("auto", "light"):
        table.page.evaluate("theme => { document.documentElement.dataset.theme = theme; }", theme)
        card = table.board.locator(".column .card:last-child").first.screenshot()
        assert min(table.page.evaluate(PAPER, list(card))) > 230, theme


def test_the_opening_deal_can_be_played_through(sit):
    table = stop_the_page_clock(sit(reduced_motion="no-preference"))
    expect(table.board.locator(".waiting")).to_have_count(54)
    table.page.keyboard.press("2")
    table.page.keyboard.press("7")
    assert table.read() == shown_after([(1, 6, 1)])
    table.page.clock.run_for(2000)
    expect(table.board.locator(".waiting")).to_have_count(0)


def test_dragged_cards_are_lifted_until_they_are_dropped(sit):
    table = sit()
    mouse, (start, end) = table.page.mouse, table.path(BEST_PLACES[0])
    mouse.move(*start)
    mouse.down()
    mouse.move(*end)
    expect(table.board.locator(".lifted")).to_have_css("scale", "1.06")
    mouse.up()
    expect(table.settle().board.locator(".lifted, .glow")).to_have_count(0)


def test_a_card_sent_to_its_best_place_is_lit_there_even_without_motion(sit):
    table = stop_the_page_clock(sit())
    table.page.mouse.dblclick(*table.spots((BEST_PLACES[0][0], 1))[0])
    landed = table.settle().board.locator(".column").nth(BEST_PLACES[0][1]).locator(".card").last
    assert table.board.locator(".glow").bounding_box() == landed.bounding_box()
    table.page.clock.run_for(2000)
    expect(table.board.locator(".glow")).to_have_count(0)


def test_a_win_is_seen_before_its_result_and_a_key_moves_on(sit):
    table = stop_the_page_clock(sit(LINE[:-1], reduced_motion="no-preference"))
    page = table.page
    table.play(LINE[-1:])
    page.locator("#result-title").wait_for(state="attached")
    page.clock.run_for(1300)
    expect(table.board.locator(".win")).to_have_attribute("data-title", "You won!")
    page.clock.run_for(1500)
    expect(page.locator("#result")).to_be_hidden()
    page.keyboard.press("Space")
    expect(page.locator("#result .primary")).to_have_text(["New game"])
    expect(page.locator("#result")).to_be_visible()
    expect(table.board.locator(".fanned")).to_have_count(8)


def test_with_reduced_motion_nothing_moves_in_a_win(sit):
    table = sit(LINE[:-1]).play(LINE[-1:])
    expect(table.page.locator("#result")).to_be_visible()
    expect(table.board.locator(".fanned")).to_have_count(8)
    assert table.page.evaluate("document.getAnimations().length") == 0


def test_the_cards_use_the_room_of_a_laptop_and_of_an_upright_phone(sit):
    table = sit(viewport=LAPTOP)
    column = table.board.locator(".column").first.locator(".card")
    assert column.first.bounding_box()["y"] - table.board.bounding_box()["y"] < 20
    table.page.set_viewport_size(PHONE)
    table.page.reload()
    felt = table.settle().board.bounding_box()
    last, stock = column.last.bounding_box(), table.board.locator(".stock .slot").bounding_box()
    assert stock["y"] - last["y"] - last["height"] < felt["height"] / 2
