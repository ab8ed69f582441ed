"""The home page, the settings and what they switch on."""

import re

from playwright.sync_api import expect

from games.engine.cards import RANKS
from games.engine.deals import face_down_card, numbered, stock_cards
from games.play.models import Game
from tests.browser.driver import Table, shown
from tests.browser.table.games import LINE, shown_after, state_after, stuck_deal
from tests.support.services import wait_until


def test_a_visitor_plays_with_one_click_and_is_given_tips_once(page):
    page.goto("/")
    page.get_by_role("button", name="Play 2 suits").click()
    table = Table(page).settle()
    for _ in range(3):
        page.get_by_role("button", name="Next").click()
    expect(page.locator("#tip")).to_contain_text("Deal a new row")
    page.get_by_role("button", name="Got it").click()
    expect(page.locator("#tip")).to_be_empty()
    wait_until(lambda: Game.objects.get(key=table.key).player.preferences.tips_seen)


def test_home_continues_an_unfinished_game(sit):
    table = sit(LINE[:7])
    table.page.get_by_role("link", name="Spiderweb, home").click()
    table.page.get_by_role("link", name=re.compile("Deal 617")).click()
    assert table.read() == shown_after(LINE[:7])


def test_settings_made_over_the_table_apply_at_once_and_last(sit):
    table = sit(deal={"suits": 4, "deal": 617})
    page, diamond = table.page, table.board.locator(".card.D").first
    red = diamond.evaluate("card => getComputedStyle(card).color")
    table.choose("Settings")
    for label in ("Dark", "Four colours", "Count unseen cards"):
        page.get_by_label(label).check()
    for _ in range(2):
        expect(diamond).not_to_have_css("color", red)
        expect(page.locator("html")).to_have_attribute("data-theme", "dark")
        expect(page.locator("#unseen td")).to_have_count(52)
        wait_until(lambda: Game.objects.get(key=table.key).player.preferences.show_unseen)
        page.reload()


def test_the_unseen_count_is_the_face_down_cards_and_the_stock(sit):
    line = LINE[: next(n for n in range(len(LINE)) if state_after(LINE[:n]).view.runs)]
    table = sit(line[:-1], preferences={"show_unseen": True}).play(line[-1:])
    view, deal = state_after(line).view, numbered(617, 1)
    hidden = [*stock_cards(deal, view.stock)] + [
        face_down_card(deal, place, depth)
        for place, column in enumerate(view.columns)
        for depth in range(column.down)
    ]
    counts = [str(hidden.count(rank + "S")) for rank in RANKS]
    expect(table.page.locator("#unseen td")).to_have_text(counts)


def test_a_table_with_no_move_left_says_so(sit):
    table = sit(["deal"] * 4, deal=stuck_deal()).play(["deal"])
    expect(table.page.locator("#offer")).to_contain_text("No move is left.")
    table.page.get_by_role("button", name="Undo a move").click()
    assert table.read()["stock"] == 1
    expect(table.page.locator("#offer")).to_be_empty()


def test_the_guides_draw_their_diagrams_with_the_board(page):
    page.goto("/strategy/")
    first = page.locator(".diagram").first
    expect(first.locator(".card.pointed")).to_have_attribute("data-card", "6S")
    assert shown(first)["columns"][0] == {"down": 5, "up": ["6S"]}


def test_the_game_page_preloads_every_module_that_it_imports_at_once(sit):
    page = sit().page
    fetched = page.evaluate("performance.getEntriesByType('resource').map(({ name }) => name)")
    named = page.locator("link[rel=modulepreload], script[src]").evaluate_all(
        "all => all.map((each) => each.href ?? each.src)"
    )
    assert {name for name in fetched if name.endswith(".js")} == set(named)
