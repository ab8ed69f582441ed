"""The daily, from the first click to the board."""

import re

import pytest
from playwright.sync_api import expect

from games.dailies import days
from games.play.models import Game
from tests.browser.driver import Table
from tests.leaderboards.stories import known, win, win_daily
from tests.support.factories import member
from tests.support.visitor import PASSWORD


def names(page):
    return page.locator(".ranking tbody th a")


@pytest.mark.slow
def test_a_guest_wins_the_daily_signs_up_and_appears_on_a_board_that_is_open(open_page):
    win_daily(member("bo"), seconds=3000)
    onlooker = open_page()
    onlooker.goto("/daily/1/")
    expect(names(onlooker)).to_have_text(["bo"])

    page = open_page(reduced_motion="reduce", permissions=["clipboard-read", "clipboard-write"])
    page.goto("/")
    page.get_by_role("link", name="Daily", exact=True).click()
    page.get_by_role("button", name="Play today’s deal").click()
    first, *rest = line = known(1)["moves"]
    table = Table(page).play([first])
    Game.objects.update(ruling="approved")  # this script plays faster than a person can
    table.play(rest)

    result = page.locator("#result")
    expect(result).to_contain_text(re.compile(r"Place\s*1 / 2"))
    result.get_by_role("button", name="Share result").click()
    expect(result.get_by_role("button", name="Copied")).to_be_visible()
    assert f"with {len(line)} moves" in page.evaluate("navigator.clipboard.readText()")
    result.get_by_role("link", name="See the board").click()
    expect(page.locator("tr.you")).to_contain_text("You, not listed")

    page.get_by_role("link", name="Sign up to be listed").click()
    page.locator("[name=username]").fill("ada")
    for field in page.locator("[type=password]").all():
        field.fill(PASSWORD)
    page.get_by_role("button", name="Sign up").click()
    expect(names(page)).to_have_text(["ada", "bo"])
    expect(names(onlooker)).to_have_text(["ada", "bo"])


def test_a_finish_reaches_an_open_board_and_leaves_the_keyboard_where_it_was(page):
    page.goto("/daily/1/?by=moves")
    expect(page.get_by_text("Nobody is on this board yet")).to_be_visible()
    page.get_by_role("link", name="Following").focus()
    win_daily(member("ada"), seconds=247)

    expect(page.locator(".ranking")).to_contain_text("4:07")
    expect(page.get_by_text("Half of the winners took under 4:15.")).to_be_visible()
    expect(page.get_by_role("link", name="Following")).to_be_focused()


def test_far_east_and_far_west_get_one_deal_and_see_its_end_in_their_own_time(open_page):
    tables = []
    for zone, local in [("Pacific/Tongatapu", r"1:00\sPM"), ("Pacific/Pitcairn", r"4:00\sPM")]:
        page = open_page(timezone_id=zone, locale="en-US", reduced_motion="reduce")
        page.goto("/daily/1/")
        expect(page.locator(".page-head time")).to_have_text(re.compile(local))
        countdown = page.locator("[data-countdown]")
        expect(countdown).not_to_have_text(countdown.inner_text())
        page.get_by_role("button", name="Play today’s deal").click()
        tables.append(Table(page).read())
    assert tables[0] == tables[1]


def test_the_calendar_leads_to_a_past_day_to_practise(page):
    page.goto("/daily/1/")
    page.get_by_role("link", name="Previous month").click()
    page.locator(".calendar").get_by_role("link", name="15", exact=True).click()
    page.get_by_role("button", name="Play it as practice").click()
    game = Game.objects.get(key=Table(page).settle().key)
    assert game.practice
    assert game.deal.daily.day == (days.today().replace(day=1) - days.DAY).replace(day=15)


def test_without_a_clipboard_the_result_is_offered_for_copying(page):
    page.add_init_script("delete Navigator.prototype.clipboard")  # as over plain HTTP on a LAN
    page.goto("/daily/1/")
    page.get_by_role("button", name="Play today’s deal").click()
    win(Game.objects.get(key=Table(page).settle().key), seconds=247)
    page.reload()
    page.get_by_role("button", name="Share result").click()
    expect(page.get_by_label("Your result, to copy")).to_have_value(re.compile("Won in 4:07"))


def test_your_place_goes_on_changing_after_you_share_your_result(page):
    page.add_init_script("delete Navigator.prototype.clipboard")
    page.goto("/daily/1/")
    page.get_by_role("button", name="Play today’s deal").click()
    win(Game.objects.get(key=Table(page).settle().key), seconds=247)
    page.goto("/daily/1/")
    page.get_by_role("button", name="Share result").click()
    win_daily(member("bo"), seconds=100)
    expect(page.locator("#attempt")).to_contain_text(re.compile(r"Place\s*2 / 2"))
    expect(page.get_by_label("Your result, to copy")).to_be_focused()


def test_a_page_that_is_offline_at_midnight_waits_for_the_network(page):
    page.clock.install()
    page.goto("/daily/1/")
    page.evaluate("window.sameDay = true")
    page.context.set_offline(True)
    with page.expect_request(lambda request: request.method == "HEAD"):
        page.clock.fast_forward("25:00:00")
        page.clock.run_for(6000)
    assert page.evaluate("window.sameDay")
    page.context.set_offline(False)
    page.wait_for_function("() => !window.sameDay")
    expect(page.get_by_role("heading", name="Daily deal")).to_be_visible()
