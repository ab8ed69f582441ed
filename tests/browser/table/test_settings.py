"""The settings over the table."""

import re

import pytest
from playwright.sync_api import expect

from games.play.models import Game
from tests.browser.axe import violations
from tests.browser.table.games import LINE, PHONE
from tests.support.services import wait_until

FONT_SIZE = "rank => parseFloat(getComputedStyle(rank).fontSize)"
COUNT_ANIMATIONS = """() => {
  const { animate } = Element.prototype;
  window.lengths = [];
  Element.prototype.animate = function (frames, timing) {
    if (frames.translate) lengths.push(timing.duration);
    return animate.call(this, frames, timing);
  };
}"""


def saved(table):
    return Game.objects.get(key=table.key).player.preferences


def choose(table, *labels):
    table.choose("Settings")
    for label in labels:
        table.page.locator("#settings").get_by_label(re.compile(rf"^\s*{label}")).check()
    table.page.get_by_role("button", name="Done").click()


def test_the_deck_the_back_the_felt_the_hand_and_the_clock_change_at_once(sit):
    table = sit(viewport=PHONE)
    page, stock = table.page, table.board.locator(".stock .slot")
    rank = table.board.locator(".card b").first
    size = rank.evaluate(FONT_SIZE)
    felt = table.board.evaluate("board => getComputedStyle(board).backgroundImage")
    assert stock.bounding_box()["x"] > PHONE["width"] / 2
    choose(table, "Large print", "Stars", "Wine red", "Left-handed", "Hide the clock")
    assert rank.evaluate(FONT_SIZE) > size
    assert "stars.svg" in table.board.locator(".down").first.evaluate(
        "card => getComputedStyle(card).backgroundImage"
    )
    expect(table.board).not_to_have_css("background-image", felt)
    assert stock.bounding_box()["x"] < 10
    expect(page.locator("#time")).to_be_hidden()
    assert table.play(["deal"]).read()["stock"] == 4
    wait_until(lambda: saved(table).hide_clock)
    assert (saved(table).deck, saved(table).back, saved(table).felt) == ("large", "stars", "wine")


def test_the_speed_sets_how_long_a_card_flies(sit):
    table = sit(reduced_motion="no-preference")
    table.page.evaluate(COUNT_ANIMATIONS)
    flights = {}
    for speed in ("Slow", "Fast", "Off"):
        choose(table, speed)
        table.page.evaluate("lengths = []")
        flights[speed] = max(table.play(LINE[:1]).page.evaluate("lengths"), default=0)
        table.page.keyboard.press("u")
        table.settle().page.wait_for_function("() => !document.getAnimations().length")
    assert flights["Slow"] > flights["Fast"] > flights["Off"] == 0


def test_tips_come_as_soon_as_they_are_turned_on(sit):
    table = sit(LINE[:20])
    choose(table, "Show tips")
    expect(table.page.locator("#tip")).to_contain_text("Put a card on one")


def test_full_screen_comes_and_goes(sit):
    table = sit()
    for name, full in (("Full screen", True), ("Leave full screen", False)):
        table.choose("Settings")
        table.page.get_by_role("button", name=name).click()
        table.page.wait_for_function("full => !!document.fullscreenElement === full", arg=full)
    assert table.play(LINE[:1]).page.locator("#moves").inner_text() == "1"


def test_a_setting_that_could_not_be_saved_says_so(sit, console):
    table = sit()
    table.choose("Settings")
    table.page.get_by_label("Sound").wait_for()
    table.page.context.route("**/settings/sound/", lambda route: route.abort())
    table.page.get_by_label("Sound").check()
    expect(table.page.locator("#settings").get_by_role("alert")).to_contain_text("Not saved")
    console.remove("Failed to load resource: net::ERR_FAILED")


@pytest.mark.parametrize("vibration", [True, False])
def test_a_phone_ticks_for_a_move_unless_told_not_to(sit, vibration):
    table = sit(preferences={"vibration": vibration}, has_touch=True, is_mobile=True)
    table.load("feel/vibration")
    table.page.evaluate("() => { window.ticks = 0; navigator.vibrate = () => ++ticks; }")
    assert table.play(LINE[:1], by=table.tap).page.evaluate("ticks") == vibration


def test_the_panel_passes_axe(sit):
    table = sit(viewport=PHONE)
    table.choose("Settings")
    expect(table.page.get_by_role("dialog", name="Settings")).to_be_visible()
    assert violations(table.page) == []
