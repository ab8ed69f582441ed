"""Long columns on small screens."""

import pytest
from playwright.sync_api import expect

from games.engine.cards import deck
from tests.browser.table.games import DESK, PHONE, PHONE_ON_ITS_SIDE, alter

# Measures each rank and suit against the part of its card that is not covered.
FAULTS = """(least) => {
  const board = document.getElementById("board").getBoundingClientRect();
  const pen = document.createElement("canvas").getContext("2d");
  const { scrollWidth, scrollHeight } = document.documentElement;
  const faults = scrollWidth > innerWidth || scrollHeight > innerHeight ? ["the page scrolls"] : [];
  for (const card of document.querySelectorAll(".column .card:not(.down)")) {
    const box = card.getBoundingClientRect();
    const covered = card.nextElementSibling?.getBoundingClientRect().top ?? box.bottom;
    const [rank, suit] = [...card.children].map((part) => part.getBoundingClientRect());
    const { fontSize, fontFamily } = getComputedStyle(card.firstElementChild);
    pen.font = `700 ${fontSize} ${fontFamily}`;
    const ink = pen.measureText("K");
    const drop = ink.fontBoundingBoxAscent - ink.fontBoundingBoxDescent;
    const baseline = rank.top + (rank.height + drop) / 2;
    const checks = {
      "is too small": parseFloat(fontSize) < least || suit.height < least * 0.75,
      "is covered": Math.max(baseline, suit.bottom) > covered + 0.5,
      "has its rank on its suit": rank.right > suit.left + 0.5,
      "is off the table": box.left < 0 || box.right > board.right || box.bottom > board.bottom,
    };
    for (const [fault, found] of Object.entries(checks)) {
      if (found) faults.push(`${card.ariaLabel} ${fault}`);
    }
  }
  return faults;
}"""

DRAWN_FOR_THIS_SCREEN = (
    """() => new Promise((done) => requestAnimationFrame(() => setTimeout(done)))"""
)


def with_a_column_of(sit, face_up, deck_name):
    """No known game has such a column, so the page is sent a state that has."""
    table = sit(preferences={"deck": deck_name})
    page, column = table.page, {"down": 5, "up": deck(4)[:face_up][::-1], "run": 1}
    alter(table, "state", lambda state: state["columns"][4].update(column))
    expect(page.locator(".column").nth(4).locator(".card")).to_have_count(5 + face_up)
    return page


@pytest.mark.parametrize(("face_up", "least_pixels"), [(23, 15), (40, 9)])
@pytest.mark.parametrize("cards", ["classic", "large"])
def test_every_rank_and_suit_stays_readable_as_the_screen_turns(sit, face_up, least_pixels, cards):
    page = with_a_column_of(sit, face_up, cards)
    for screen in (PHONE, PHONE_ON_ITS_SIDE, DESK):
        page.set_viewport_size(screen)
        page.evaluate(DRAWN_FOR_THIS_SCREEN)
        assert page.evaluate(FAULTS, least_pixels) == [], screen


def test_the_controls_are_under_the_thumb_upright_and_at_the_side_when_turned(sit):
    table = sit(viewport=PHONE)
    undo = table.page.get_by_role("button", name="Undo")
    board, button = table.board.bounding_box(), undo.bounding_box()
    assert button["y"] >= board["y"] + board["height"]
    table.page.set_viewport_size(PHONE_ON_ITS_SIDE)
    board, button = table.board.bounding_box(), undo.bounding_box()
    assert button["x"] >= board["width"]
    assert board["height"] == PHONE_ON_ITS_SIDE["height"]
    assert min(button["width"], button["height"]) >= 44
