"""The watch page and the TV, while others play."""

import re

import pytest
from playwright.sync_api import expect

from games.engine.state import fold
from tests.browser.driver import as_shown, shown
from tests.cards import won_game
from tests.support import factories

LINE = won_game()["moves"]


@pytest.fixture
def page(open_page):
    return open_page(reduced_motion="reduce")


def sit_down(site, name, moves):
    visitor = site.visitor().sign_up(name)
    table = visitor.table(visitor.new_game(deal=617))
    table.play(LINE[:moves])
    return visitor, table


def after(moves):
    return as_shown(fold(won_game()["deal"], LINE[:moves]).view)


def test_the_watch_page_follows_games_and_keeps_the_focus(site, page):
    page.goto("/watch/")
    expect(page.locator(".tile .badge")).to_have_text(["Replay"] * 3)
    expect(page.locator(".tile .column")).to_have_count(30)
    _, ada = sit_down(site, "ada", 5)
    tile = page.get_by_role("link", name="ada")
    tile.focus()
    grace, _ = sit_down(site, "grace", 40)
    ada.play(LINE[5:20])
    expect(tile).to_contain_text("20 moves")
    expect(page.locator(".tile strong")).to_have_text(["ada", "grace"])
    assert shown(tile.locator(".board")) == after(20)
    expect(tile).to_be_focused()
    expect(page.locator("#quiet")).to_be_hidden()

    grace.post("/settings/", suits=1, theme="auto")
    expect(page.locator(".tile strong")).to_have_text(["ada"])
    page.keyboard.press("Enter")
    expect(page.locator("#watchers")).to_have_text("1")


def test_the_tv_follows_the_best_game_and_moves_on_when_it_ends(site, page):
    (_, ada), (grace, _) = sit_down(site, "ada", 60), sit_down(site, "grace", 5)
    page.goto("/watch/tv/")
    expect(page.locator("#name")).to_have_text("ada")
    expect(page.locator("#audience")).to_have_text("1")
    for name in ("grace", "ada"):
        page.get_by_role("button", name="Another game").click()
        expect(page.locator("#name")).to_have_text(name)
    ada.play(LINE[60:70])
    expect(page.locator("#moves")).to_have_text("70")
    assert shown(page.locator("#board")) == after(70)

    ada.play(LINE[70:])
    expect(page.locator("#standing")).to_have_text("Won")
    expect(page.locator("#name")).to_have_text("grace")
    assert shown(page.locator("#board")) == after(5)

    grace.post("/settings/", suits=1, theme="auto")
    expect(page.locator("#standing")).to_have_text("Replay")


def test_with_nobody_playing_the_tv_plays_replays_until_a_game_begins(site, page):
    factories.win(factories.game(factories.member("ada")))
    lists = site.visitor().socket("/ws/watch/")  # a list from before her win may still stand
    lists.until(lambda message: "ada" in [each["name"] for each in message.get("replays", ())])
    page.add_init_script("navigator.wakeLock.request = async (kind) => { window.awake = kind }")
    page.goto("/watch/tv/")
    expect(page.locator("#name")).to_have_text("ada")
    expect(page.locator("#standing")).to_have_text("Replay")
    expect(page.locator("#moves")).to_have_text(re.compile("[1-9]"))
    assert page.evaluate("window.awake") == "screen"
    page.get_by_role("button", name="Another game").click()
    expect(page.locator("#name")).to_have_text("The solver")

    sit_down(site, "grace", 5)
    expect(page.locator("#standing")).to_have_text("Live")
    assert shown(page.locator("#board")) == after(5)
