import json
import re

import pytest
from playwright.sync_api import expect

from games.accounts.models import Player, User
from tests.browser.driver import Table
from tests.support.visitor import PASSWORD


def press(page, name):
    page.get_by_role("main").get_by_role("button", name=name, exact=True).click()


def follow(page, name):
    page.get_by_role("main").get_by_role("link", name=name, exact=True).click()


def fill(page, **fields):
    for label, value in fields.items():
        page.get_by_label(label.replace("_", " "), exact=True).fill(value)


def sign_in(page, name, password=PASSWORD):
    fill(page, Name=name, Password=password)
    press(page, "Sign in")


def test_a_friend_signs_up_from_a_race_link_with_a_double_click_and_lands_back_on_it(site, page):
    race = site.visitor().create("/races/new/", suits=1, deal=617)
    page.goto(f"/races/{race}/")
    page.get_by_role("banner").get_by_role("link", name="Sign in").first.click()
    follow(page, "Sign up")
    fill(page, Name=" मकड़ी ", Password=PASSWORD, Password_again=PASSWORD)
    page.get_by_role("button", name="Sign up").dblclick(delay=50)
    expect(page).to_have_url(f"/races/{race}/")
    expect(page.get_by_role("banner")).to_contain_text("मकड़ी")


@pytest.mark.slow
def test_a_guest_signs_up_renames_downloads_and_deletes(site, open_page):
    page = open_page(viewport={"width": 390, "height": 844}, reduced_motion="reduce")
    key = Table.deal(page).play(["deal"]).key
    page.goto("/accounts/")
    follow(page, "Sign up")
    fill(page, Name="Ada", Password=PASSWORD, Password_again=PASSWORD)
    press(page, "Sign up")
    expect(page.get_by_text("You are signed in as Ada.")).to_be_visible()

    page.goto("/accounts/")
    fill(page, Name="Guest 1")
    press(page, "Save name")
    expect(page.get_by_text("That would look like a guest")).to_be_visible()
    fill(page, Name="W" * 24)
    press(page, "Save name")
    expect(page.get_by_text("Your name is saved.")).to_be_visible()
    assert page.evaluate("document.documentElement.scrollWidth") == 390

    follow(page, "Change password")
    new = "another long thread"
    fill(page, Current_password=PASSWORD, New_password=new, New_password_again=new)
    press(page, "Change password")
    expect(page.get_by_text("Your new password is saved.")).to_be_visible()

    with page.expect_download() as download:
        press(page, "Download my data")
    [game] = json.loads(download.value.path().read_bytes())["games"]
    assert game[0] == f"Spiderweb game: {key}"

    follow(page, "Delete my account")
    fill(page, Your_password=new)
    press(page, "Delete for good")
    expect(page.get_by_text("Your account is deleted.")).to_be_visible()
    assert not User.objects.exists()


def test_an_operator_renames_and_bans_a_player_who_is_told_at_the_table(site, open_page):
    site.visitor().sign_up("Operator")
    User.objects.update(is_staff=True, is_superuser=True)
    table = Table.deal(open_page(reduced_motion="reduce")).play(["deal"])
    guest = Player.objects.get(user=None)

    admin = open_page()
    admin.goto("/admin/")
    sign_in(admin, " operator ")
    admin.get_by_role("link", name="Players", exact=True).click()
    admin.get_by_role("link", name=guest.name).click()
    admin.get_by_label("Name").fill("Renamed")
    admin.get_by_label("Banned").check()
    admin.get_by_role("button", name="Save", exact=True).click()
    expect(admin.get_by_role("row", name=re.compile("Renamed Guest, banned"))).to_be_visible()
    expect(table.page.get_by_text("An administrator has banned you")).to_be_visible()
