"""The coach on the replay, on a race's results and on a profile."""

import pytest
from playwright.sync_api import expect

from games.archive.models import Review
from games.play import dealing
from games.play.models import Game
from tests.browser.archive.test_replay import LINE, after, button, frame, on_screen, open_replay
from tests.browser.driver import Table
from tests.races.racing import sprinted
from tests.support import factories

COMPILING_MS = 300_000


@pytest.fixture
def page(open_page):
    return open_page(reduced_motion="reduce")


def test_a_costly_decision_shows_its_better_plan_and_can_be_tried_again(page):
    game = factories.game(deal=dealing.numbered_deal(4, 4))
    open_replay(page, factories.play(game, [*["deal"] * 5, "resign"]))
    button(page, "Review this game").click()
    worst = page.locator("#mistakes li").first
    expect(worst).to_contain_text("a card could still be turned", timeout=COMPILING_MS)
    worst.get_by_role("button", name="Move").click()
    before = after(game, ["deal"] * frame(page))
    page.keyboard.press("ArrowRight")
    expect(page.locator("#now-decision")).to_contain_text("−")
    worst.get_by_role("button", name="Show the better plan").click()
    assert on_screen(page) == before
    page.keyboard.press("End")
    expect(page.locator("#caption")).to_have_text("What follows depends on the new cards.")
    worst.get_by_role("button", name="Try it again").click()
    page.wait_for_url("**/games/*/")
    assert Table(page).read() == before


def test_a_move_in_the_list_gives_a_link_to_its_position(page, open_page):
    open_replay(page, game := factories.win(factories.game()))
    page.locator("#moves a").nth(29).click()
    link = page.get_by_label("Link to this position").input_value()
    assert link == page.url
    other = open_page(reduced_motion="reduce")
    other.goto(link)
    expect(other.locator("#moves [aria-current]")).to_contain_text("30")
    assert on_screen(other) == after(game, LINE[:30])


def test_accuracy_and_luck_come_to_a_races_results_and_then_to_the_profile(page):
    ada, bob = factories.member("ada"), factories.member("bob")
    page.goto(sprinted(ada, bob).get_absolute_url())
    button(page, "Review all these games").click()
    expect(page.locator("#ask-coach")).to_be_hidden(timeout=COMPILING_MS)
    review = Review.objects.get(game=Game.objects.get(player=ada))
    expect(page.locator("[data-accuracy]")).to_have_text([f"{review.accuracy}%"] * 2)
    page.goto(f"/players/{ada.key}/?suits=1")
    expect(page.locator("#coach-trend")).to_contain_text(f"{review.accuracy}% in 1 reviewed game.")
