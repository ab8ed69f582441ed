"""The table says what a game counts for, and asks before a hint takes it off the boards."""

import pytest
from playwright.sync_api import expect

from games.accounts.models import Player
from games.play.models import Game
from tests.browser.driver import Table
from tests.browser.leaderboards.test_boards import signed_up
from tests.leaderboards.stories import solo
from tests.support.services import wait_until
from tests.support.visitor import PASSWORD


def open_table(page, game):
    page.goto(game.get_absolute_url())
    return Table(page).settle()


def test_a_member_is_asked_before_the_first_hint_until_they_say_not_to(site, page):
    ada = signed_up(site, page, "ada")
    open_table(page, solo(ada))
    page.keyboard.press("h")
    page.get_by_role("button", name="Keep playing").click()
    expect(page.locator("#standing")).to_have_text("Ranked")

    page.keyboard.press("h")
    page.get_by_label("Don’t ask again").check()
    page.get_by_role("button", name="Show the hint").click()
    expect(page.locator("#standing")).to_have_text("With help")
    assert Game.objects.get().hints == 1
    wait_until(lambda: not Player.objects.get().preferences.ask_before_hint)

    open_table(page, solo(ada))
    page.keyboard.press("h")
    expect(page.locator("#standing")).to_have_text("With help")


def test_a_guest_is_asked_in_a_daily_and_never_in_a_solo_game(page):
    page.goto("/daily/1/")
    page.get_by_role("button", name="Play today’s deal").click()
    Table(page).settle()
    page.get_by_role("button", name="Hint", exact=True).click()
    expect(page.get_by_role("dialog")).to_contain_text("has no place on the board")

    open_table(page, solo(Player.objects.get()))
    page.get_by_role("button", name="Hint", exact=True).click()
    expect(page.locator("#standing")).to_have_text("With help")


@pytest.mark.parametrize(("width", "height"), [(320, 568), (844, 390)])
def test_a_phone_shows_what_the_game_counts_for(open_page, width, height):
    page = open_page(viewport={"width": width, "height": height})
    Table.deal(page)
    expect(page.locator("#standing")).to_have_text("Practice")
    expect(page.locator("#standing")).to_be_in_viewport(ratio=1)
    assert page.locator("#standing").evaluate("mark => mark.scrollWidth <= mark.clientWidth")


def test_help_taken_elsewhere_shows_on_coming_back_to_the_table(site, page):
    open_table(page, solo(signed_up(site, page, "ada"))).load("help/standing")
    Game.objects.update(hints=1)
    page.evaluate("dispatchEvent(new Event('focus'))")
    expect(page.locator("#standing")).to_have_text("With help")


def test_new_game_works_after_a_sign_up_in_another_tab(page):
    table = Table.deal(page)
    first, other = table.key, page.context.new_page()
    other.goto("/accounts/signup/")
    other.locator("[name=username]").fill("ada")
    for field in other.locator("[type=password]").all():
        field.fill(PASSWORD)
    other.get_by_role("button", name="Sign up").click()
    expect(other.locator(".who")).to_have_text("ada")

    table.choose("New game")
    page.wait_for_url(lambda url: first not in url)
    assert Game.objects.get(key=table.settle().key).player.name == "ada"
