"""Races through the pages, each person in a browser profile of their own."""

import re

import pytest
from playwright.sync_api import expect

from games.engine import state as engine
from games.races.models import Race
from games.races.results import settling
from tests.browser.driver import Table, as_shown, shown
from tests.cards import won_game
from tests.races.racing import LINE, wind_on
from tests.support import factories
from tests.support.visitor import PASSWORD

PHONE = {"viewport": {"width": 390, "height": 844}, "has_touch": True}


@pytest.fixture
def person(open_page):
    return lambda **options: open_page(reduced_motion="reduce", **options)


def press(page, name):
    page.get_by_role("button", name=name).click()


def sign_up(page, name):
    page.goto("/accounts/signup/")
    page.locator("[name=username]").fill(name)
    for field in page.locator("[type=password]").all():
        field.fill(PASSWORD)
    with page.expect_navigation():
        field.press("Enter")
    return page


def host_race(page):
    page.goto("/races/new/")
    page.get_by_text("More rules").click()
    page.get_by_label("Deal number").fill("617")
    press(page, "Create a race")
    return page.get_by_role("textbox", name="Link").input_value()


def at_table(page):
    expect(page).to_have_url(re.compile("/games/"))
    return Table(page).settle()


def resign(table):
    table.choose("Resign")
    table.page.locator("#confirm-resign").get_by_role("button", name="Resign").click()


def after(moves):
    return as_shown(engine.fold(won_game()["deal"], LINE[:moves]).view)


def test_two_people_sign_up_and_race_deal_617_while_a_third_watches(person):
    ada, bob, watcher = sign_up(person(), "ada"), sign_up(person(), "bob"), person()
    link = host_race(ada)
    bob.goto(link)
    press(bob, "Join the race")
    watcher.goto(link)
    press(ada, "Start the race")
    ada_table, bob_table = at_table(ada), at_table(bob)
    assert ada_table.read() == bob_table.read() == after(0)

    bob_table.play(LINE[:5], by=bob_table.drag)
    ada_table.play(LINE[:20])
    expect(bob.locator("#race-news")).to_contain_text(re.compile("ada. took the lead"))
    tables = watcher.locator("#tables figure")
    expect(tables).to_contain_text(["20 moves", "5 moves"])
    assert [shown(table.locator(".felt")) for table in tables.all()] == [after(20), after(5)]
    expect(bob.locator(".board")).to_have_count(1)

    ada_table.play(LINE[20:])
    expect(ada.locator("#result")).to_contain_text("You came 1st of 2")
    expect(watcher.locator("#race-news")).to_contain_text("finished 1st")
    ada.get_by_role("link", name="Watch the others").click()
    expect(ada.locator("#tables figure").nth(1)).to_contain_text("5 moves")

    resign(bob_table)
    for page in (ada, watcher):
        expect(page.get_by_role("heading", level=1)).to_have_text("ada won")
    expect(watcher.locator("#places tbody tr")).to_contain_text(["Finished", "resigned"])
    expect(tables).to_contain_text(["0 moves", "0 moves"])
    watcher.get_by_role("slider").press("End")
    expect(tables).to_contain_text(["100%", "5 moves"])
    assert shown(tables.nth(1).locator(".felt")) == after(5)


def test_four_guests_race_with_a_spectator_a_reload_and_a_rematch(person):
    host, *friends = pages = [person(), person(), person(), person(**PHONE)]
    link = host_race(host)
    code = host.locator("#code").inner_text().lower()
    for page, name in zip(friends, ("bob", "cat", "dan"), strict=True):
        page.goto("/races/new/")
        page.get_by_label("Have a code?").fill(code)
        press(page, "Find race")
        page.get_by_label("Your name").fill(name)
        press(page, "Join the race")
        press(page, "I’m ready")
    expect(host.locator("#lobby-state")).to_have_text("Everyone is ready.")
    press(host, "Start the race")
    tables = _, bob, _, dan = [at_table(page) for page in pages]

    latecomer = person()
    latecomer.goto(link)
    bob.play(LINE[:20])
    dan.play(LINE[:8], by=dan.tap)
    bob.page.goto("/")
    expect(dan.page.locator("#lanes li").first).to_contain_text("boboffline")
    bob.page.go_back()
    bob.page.reload()
    assert bob.read() == after(20)
    expect(bob.page.locator("#lanes li.you")).to_contain_text("20 moves")
    expect(dan.page.locator("#lanes")).not_to_contain_text("offline")

    latecomer.locator("#tables").get_by_role("button", name="dan").click()
    expect(latecomer.locator("#tables figure")).to_have_count(4)
    expect(latecomer.locator("figure.large")).to_contain_text("8 moves")
    assert shown(latecomer.locator("figure.large .felt")) == after(8)
    press(dan.page, "React")
    press(dan.page, "Going well")
    expect(host.locator("#lanes li", has_text="dan")).to_contain_text("😎")

    for table in tables:
        resign(table)
    expect(latecomer.get_by_role("heading", level=1)).to_have_text("bob won")
    press(dan.page, "Rematch")
    expect(dan.page.locator("#seats")).to_contain_text("Host")
    press(host, "Rematch · 1 waiting")
    expect(host.locator("#score li").first).to_have_text("bob1 win")
    for page in friends[:2]:
        press(page, "Rematch")
        expect(page.locator("#result[open]")).to_have_count(0)
    openings = [at_table(page).read() for page in pages]
    assert openings == [openings[0]] * 4
    assert openings[0] != after(0)
    assert Race.objects.count() == 2


def test_a_quick_match_is_rated(person):
    pages = [sign_up(person(), "ada"), sign_up(person(**PHONE), "bob")]
    for page in pages:
        page.goto("/races/new/")
        press(page, "Find a rival")
    ada, bob = map(at_table, pages)
    expect(ada.page.get_by_role("button", name="Hint")).to_have_count(0)
    resign(bob)
    expect(ada.page.locator("#race-news")).to_contain_text("resigned")
    resign(ada)
    expect(ada.page.locator("#race-verdict")).to_contain_text("You came 1st of 2. Rating +")
    expect(bob.page.locator("#race-verdict")).to_contain_text("You came 2nd of 2. Rating −")


def test_a_friend_races_a_recorded_run_from_a_link(person):
    game = factories.win(factories.game(factories.member("ada")), step_ms=300)
    page = person()
    page.goto(f"/games/{game.key}/challenge/")
    press(page, "Take the challenge")
    assert at_table(page).read() == after(0)
    expect(page.locator("#race-news")).to_contain_text(re.compile("ada. took the lead"))
    resign(Table(page))
    page.get_by_role("link", name="Results").click()
    page.get_by_role("slider").press("End")
    expect(page.get_by_role("figure", name="ada recording 100%")).to_be_visible()


def test_a_guest_races_a_bot_that_is_labelled_everywhere(person):
    page = person(**PHONE)
    page.goto("/races/new/")
    page.get_by_label("Fast").check()
    press(page, "Race a bot")
    table = at_table(page)
    bot = page.locator("#lanes li", has_text="Fast bot")
    expect(bot.locator(".badge")).to_have_text("bot")
    expect(bot.locator(".details")).to_contain_text(re.compile(r"[1-9]\d* move"))
    resign(table)
    expect(page.locator("#race-verdict")).to_have_text("You came 2nd of 2.")
    page.get_by_role("link", name="Results").click()
    expect(page.locator("#places tbody tr").first.locator("th .badge")).to_have_text("bot")
    expect(page.locator("#tables .column")).to_have_count(20)


def test_a_tab_that_sleeps_in_the_background_keeps_its_seat(person):
    ada, bob = person(), person()
    bob.goto(host_race(ada))
    press(bob, "Join the race")
    press(ada, "Start the race")
    ada_table, bob_table = at_table(ada), at_table(bob).play(LINE[:3])

    tab = bob.context.new_cdp_session(bob)
    tab.send("Page.setWebLifecycleState", {"state": "frozen"})
    ada_table.play(LINE[:9])
    settling.settle(wind_on(Race.objects.get(), minutes=2).pk)
    tab.send("Page.setWebLifecycleState", {"state": "active"})

    expect(bob.locator("#lanes li:not(.you)")).to_contain_text("9 moves")
    assert bob_table.play(LINE[3:5]).read() == after(5)
    expect(ada.locator("#lanes li:not(.you)")).to_contain_text("5 moves")
