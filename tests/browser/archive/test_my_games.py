"""My games, from the first move to the replay."""

from playwright.sync_api import expect

from tests.browser.driver import Table
from tests.cards import won_game


def test_a_saved_game_is_resumed_given_up_filtered_and_replayed(open_page):
    page = open_page(reduced_motion="reduce")
    left = Table.deal(page).play(won_game()["moves"][:3]).read()
    page.goto("/games/")
    page.get_by_role("link", name="Resume").click()
    assert Table(page).read() == left

    page.goto("/games/")
    page.get_by_role("button", name="Give up", exact=True).click()
    page.get_by_role("button", name="Yes, give up").click()
    expect(page.locator("tbody tr")).to_contain_text("Lost")
    expect(page.get_by_role("link", name="Resume")).to_have_count(0)

    page.get_by_label("Result").select_option("Won")
    page.get_by_role("button", name="Filter").click()
    page.get_by_role("link", name="Show them all").click()
    page.get_by_role("link", name="Deal 617").click()
    expect(page.locator("#caption")).to_contain_text("Next")
