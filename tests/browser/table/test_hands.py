"""Shaky hands, other keyboards and double presses."""

import pytest
from playwright.sync_api import expect

from tests.browser.table.games import BEST_PLACES, LINE, PHONE, shown_after, stored

CONTROL = 2


def double_tap(table, point, slide=0):
    """The touches carry their own times, so that a slow machine still makes a double tap."""
    devtools = table.page.context.new_cdp_session(table.page)
    now = table.page.evaluate("Date.now() / 1000")
    x, y = point
    steps = [("touchStart", [(x, y)]), ("touchMove", [(x, y + slide)]), ("touchEnd", [])]
    for index, (kind, points) in enumerate(steps * 2):
        touches = [{"x": x, "y": y} for x, y in points]
        touch = {"type": kind, "touchPoints": touches, "timestamp": now + index * 0.04}
        devtools.send("Input.dispatchTouchEvent", touch)


def press(table, key, code, modifiers=0):
    devtools = table.page.context.new_cdp_session(table.page)
    for kind in ("keyDown", "keyUp"):
        event = {"type": kind, "key": key, "code": code, "modifiers": modifiers}
        devtools.send("Input.dispatchKeyEvent", event)


def test_a_double_tap_that_slides_goes_to_the_best_place(sit):
    table = sit(viewport=PHONE, has_touch=True, is_mobile=True)
    double_tap(table, table.path(BEST_PLACES[0])[0], slide=16)
    assert table.read() == shown_after(BEST_PLACES[:1])


def test_with_one_tap_a_tap_that_slides_moves_too(sit):
    table = sit(preferences={"one_tap": True}, viewport=PHONE, has_touch=True, is_mobile=True)
    double_tap(table, table.path(BEST_PLACES[0])[0], slide=16)
    assert table.read() == shown_after(BEST_PLACES[:1])


def test_a_right_click_goes_to_the_best_place(sit):
    table = sit()
    table.page.mouse.click(*table.path(BEST_PLACES[0])[0], button="right")
    assert table.read() == shown_after(BEST_PLACES[:1])


def test_a_double_click_or_tap_on_the_deal_button_deals_once(sit):
    table = sit(viewport=PHONE, has_touch=True, is_mobile=True)
    button = table.page.get_by_role("button", name="Deal", exact=True)
    button.dblclick()
    assert table.read()["stock"] == 4
    table.page.reload()
    box = button.bounding_box()
    table.settle().page.evaluate("addEventListener('click', () => (window.clicks ??= []).push(1))")
    double_tap(table, (box["x"] + 20, box["y"] + 20))
    table.page.wait_for_function("() => window.clicks?.length === 2")
    assert table.read()["stock"] == 3


@pytest.mark.parametrize(
    ("key", "code"), [("я", "KeyZ"), ("z", "KeyY"), ("z", "KeyW")], ids=["ru", "de", "fr"]
)
def test_control_and_z_undo_on_any_layout(sit, key, code):
    table = sit(LINE[:2])
    press(table, key, code, CONTROL)
    assert table.read() == shown_after(LINE[:1])


def test_the_number_row_chooses_columns_on_a_french_layout(sit):
    table = sit()
    press(table, "é", "Digit2")
    press(table, "è", "Digit7")
    assert table.read() == shown_after([(1, 6, 1)])


def test_the_keyboard_is_back_on_its_card_after_a_pause(sit):
    page = sit().page
    page.keyboard.press("ArrowRight")
    card = page.locator(":focus").get_attribute("aria-label")
    page.keyboard.press("p")
    expect(page.get_by_role("button", name="Resume")).to_be_focused()
    page.keyboard.press("Enter")
    expect(page.locator(".column").nth(1).get_by_role("button", name=card)).to_be_focused()


def test_f2_starts_a_new_game_and_keeps_the_old_one(sit):
    table = sit(LINE[:2])
    old = table.page.url
    with table.page.expect_navigation():
        table.page.keyboard.press("F2")
    assert (table.page.url != old, stored(table.settle()).moves) == (True, 0)
    table.page.goto(old)
    assert table.read() == shown_after(LINE[:2])
