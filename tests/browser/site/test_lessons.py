"""The first game and the strategy page's positions, played on the real table."""

import pytest
from playwright.sync_api import expect

from frontend.lessons.first_game import FIRST_GAME
from frontend.lessons.puzzles import PUZZLES
from games.play.models import Game
from games.play.outcome import outcome_of
from tests.browser.axe import violations
from tests.browser.driver import Table, as_shown, shown

FIRST_LINE = [step.move for step in FIRST_GAME.steps]


@pytest.fixture
def page(open_page):
    return open_page(reduced_motion="reduce")


def begin(page):
    page.goto("/how-to-play/")
    page.get_by_role("button", name="Play your first game").click()
    return Table(page).settle(), page.locator("#tip")


@pytest.mark.slow
def test_the_first_game_is_won_by_following_it_and_counts_as_practice(page):
    table, tip = begin(page)
    for step in FIRST_GAME.steps:
        expect(tip).to_contain_text(str(step.words))
        expect(table.board.locator(".pointed").first).to_be_attached(attached=step.pointed)
        table.play([step.move])
    expect(page.locator("#result")).to_be_visible()
    outcome = outcome_of(Game.objects.get())
    assert (outcome.counts, outcome.won) == ("practice", True)


def test_a_learner_who_strays_is_led_back_even_after_a_reload(page):
    table, tip = begin(page)
    table.play([FIRST_LINE[0], "deal"])
    page.reload()
    tip.get_by_role("button", name="Take it back").click()
    expect(tip).to_contain_text(str(FIRST_GAME.steps[1].words))
    assert table.read() == as_shown(FIRST_GAME.tables[1])


def test_a_position_is_tried_shown_solved_and_followed_by_the_next(page):
    first, second, *_ = PUZZLES
    page.goto("/strategy/")
    section = page.locator(f"#{first.name}")
    expect(section.locator(".column")).to_have_count(10)
    assert shown(section.locator(".board"))["columns"] == as_shown(first.tables[0])["columns"]
    assert violations(page) == []
    section.get_by_role("button", name="Try it").click()
    table, tip = Table(page).play([first.trap]), page.locator("#tip")

    tip.get_by_role("button", name="Show me").click()
    expect(table.board.locator(".card.pointed")).to_have_attribute("data-card", "8H")
    table.play([step.move for step in first.steps])
    tip.get_by_role("button", name="Next position").click()
    expect(page.locator("h1")).to_have_text(str(second.title))
    expect(tip).to_contain_text(str(second.task))
