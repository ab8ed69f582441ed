"""The other boards, profiles and the admin, as people use them."""

import re

from playwright.sync_api import expect

from games.accounts.models import Player, User
from games.ratings.models import Rating
from leaderboards.boards import ranking
from leaderboards.boards.views import KINDS
from leaderboards.tally import intake
from tests.browser.axe import violations
from tests.leaderboards.stories import win_daily
from tests.support.factories import member


def signed_up(site, page, name):
    cookies = site.visitor().sign_up(name).http.cookies
    page.context.add_cookies([{"name": n, "value": v, "url": site.url} for n, v in cookies.items()])
    return Player.objects.get(name=name)


def names(page):
    return page.locator(".ranking tbody th a")


def test_a_player_follows_a_rival_from_a_board_and_finds_them_on_every_other(site, open_page):
    page = open_page(viewport={"width": 390, "height": 844})
    players = [member("bo"), member("w" * 30), signed_up(site, page, "ada")]
    for place, player in enumerate(players):
        win_daily(player, seconds=247 + 60 * place)
        Rating.objects.create(player=player, suits=1, mu=1600 - place, races=9, rivals=9)
    intake.tally_all()

    page.goto("/leaderboards/")
    page.get_by_role("link", name="bo", exact=True).click()
    expect(page.locator("#ranked .statistics")).to_contain_text(re.compile(r"Best time\s*4:07"))
    expect(
        page.get_by_role("img", name="Won 1 of 1 finished in the last 12 weeks.")
    ).to_be_visible()
    assert violations(page) == []
    page.get_by_role("button", name="Follow").click()
    expect(page.get_by_role("button", name="Unfollow")).to_be_visible()

    page.goto(f"/players/{players[-1].key}/")
    page.get_by_role("link", name="Players you follow").click()
    expect(page.locator(".follows th a")).to_have_text(["bo"])

    page.get_by_role("link", name="Leaderboards").click()
    expect(names(page)).to_have_count(3)
    assert page.evaluate("document.documentElement.scrollWidth") == 390
    page.get_by_role("link", name="Following").click()
    for kind in KINDS.values():
        page.get_by_role("link", name=str(kind.title)).click()
        expect(page.get_by_role("heading", name=str(kind.title))).to_be_visible()
        expect(names(page)).to_have_text(["bo", "ada"])


def test_a_long_board_pages_to_your_own_row(site, page):
    for n in range(ranking.PAGE_SIZE + 1):
        win_daily(member(f"player{n}"), seconds=100 + n)
    win_daily(signed_up(site, page, "ada"), seconds=500)
    intake.tally_all()

    page.goto("/daily/1/")
    expect(page.locator("tr.you td").first).to_have_text(str(ranking.PAGE_SIZE + 2))
    assert violations(page) == []
    page.get_by_role("link", name="My page").click()
    expect(names(page)).to_have_text([f"player{ranking.PAGE_SIZE}", "ada"])


def test_an_administrator_approves_a_held_result(site, open_page):
    page = open_page(viewport={"width": 1280, "height": 800})
    win_daily(member("bo"), seconds=5)
    intake.tally_all()
    User.objects.filter(player=signed_up(site, page, "ada")).update(
        is_staff=True, is_superuser=True
    )

    page.goto("/admin/")
    page.get_by_role("link", name="Results").click()
    page.get_by_role("link", name="Held", exact=True).click()
    results, filters = (
        page.locator(part).bounding_box() for part in ("#result_list", "#changelist-filter")
    )
    assert results["x"] + results["width"] <= filters["x"], "no column is cut off"
    page.locator("[name=_selected_action]").check()
    page.locator("[name=action]").select_option("approve")
    page.get_by_role("button", name="Run").click()
    expect(page.get_by_text("Results approved: 1.")).to_be_visible()
    page.goto("/daily/1/")
    expect(names(page)).to_have_text(["bo"])
