"""Races through the pages, each person in a browser profile of their own."""

import re

import pytest
from playwright.sync_api import expect

from games.engine import state as engine
from games.races.models import Race, Seek
from games.races.results import settling
from tests.browser.driver import Table, as_shown, shown
from tests.cards import won_game
from tests.races.racing import LINE, wind_on
from tests.support import factories
from tests.support.services import wait_until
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
    page.get_by_label("Everyone").check()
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


@pytest.mark.slow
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
    expect(bob.locator("#race-gap")).to_contain_text(re.compile(r"\d% behind .ada"))
    tables = watcher.locator("#tables figure")
    expect(tables).to_contain_text(["20 moves", "5 moves"])
    assert [shown(table.locator(".felt")) for table in tables.all()] == [after(20), after(5)]
    expect(bob.locator(".board")).to_have_count(1)

    ada_table.play(LINE[20:])
    expect(ada.locator("#result")).to_contain_text("You won!")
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


@pytest.mark.slow
def test_four_guests_race_with_a_spectator_a_reload_and_a_rematch(person):
    host, *friends = pages = [person(), person(), person(), person(**PHONE)]
    link = host_race(host)
    code = host.locator("#code").inner_text().lower()
    for page, name in zip(friends, ("bob", "cat", "dan"), strict=True):
        page.goto("/races/new/")
        page.get_by_label("Have a code?").fill(code)
        press(page, "Continue")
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
    expect(host.locator("#score li").first).to_have_text(re.compile(r"bob\s+1 win"))
    for page in friends[:2]:
        press(page, "Rematch")
        expect(page.locator("#result[open]")).to_have_count(0)
    openings = [at_table(page).read() for page in pages]
    assert openings == [openings[0]] * 4
    assert openings[0] != after(0)
    assert Race.objects.count() == 2


@pytest.mark.slow
def test_one_plays_while_waiting_for_a_rated_race_which_another_sees_and_joins(person):
    waiter, other = pages = [sign_up(person(**PHONE), "ada"), sign_up(person(), "bob")]
    waiter.goto("/races/quick/?suits=1&format=sprint")
    press(waiter, "Play while you wait")
    solo = at_table(waiter).play(["deal"]).key
    expect(waiter.get_by_role("button", name="Stop waiting")).to_be_visible()
    wait_until(lambda: Seek.objects.count() == 1)
    other.goto("/races/new/")
    other.get_by_role("link", name="Race them").click()
    expect(waiter).not_to_have_url(re.compile(solo))
    ada, bob = map(at_table, pages)
    assert Race.objects.values_list("kind", "format").get() == ("rated", "sprint")
    expect(ada.page.get_by_role("button", name="Hint")).to_have_count(0)
    for table in (ada, bob):
        table.play(["deal"])
    bob.choose("Resign")
    expect(bob.page.locator("#confirm-resign")).to_contain_text("Your rival then wins")
    bob.page.locator("#confirm-resign").get_by_role("button", name="Resign").click()
    expect(ada.page.locator("#result")).to_contain_text(re.compile(r"You won!.*Rating \+", re.S))
    expect(bob.page.locator("#result")).to_contain_text(re.compile("2nd of 2.*Rating −", re.S))


def test_a_friend_races_a_recorded_run_from_a_link(person):
    game = factories.win(factories.game(factories.member("ada")), step_ms=300)
    page = person()
    page.goto(f"/games/{game.key}/challenge/")
    press(page, "Take the challenge")
    assert at_table(page).read() == after(0)
    expect(page.locator("#lanes li").first).to_contain_text("adarecording")
    resign(Table(page))
    held = []  # the slider is moved before its script has come, as on a slow line
    page.route("**/races/results.js", lambda route: held.append(route))
    page.get_by_role("link", name="Results").click(no_wait_after=True)
    page.get_by_role("slider").press("End")
    while not held:
        page.wait_for_timeout(10)
    held[0].continue_()
    expect(page.get_by_role("figure", name="ada recording 100%")).to_be_visible()


@pytest.mark.slow
def test_a_guest_races_a_bot_that_is_labelled_everywhere(person):
    page = person(**PHONE)
    page.goto("/races/new/")
    page.get_by_label("Fast").check()
    press(page, "Race a bot")
    table = at_table(page)
    bot = page.locator("#lanes li", has_text="Fast")
    expect(bot.locator(".badge")).to_have_text("bot")
    expect(bot.locator(".details")).to_contain_text(re.compile(r"[1-9]\d* move"))
    resign(table)
    expect(page.locator("#result-title")).to_have_text("2nd of 2")
    page.get_by_role("link", name="Results").click()
    expect(page.locator("#places tbody tr").first.locator("th .badge")).to_have_text("bot")
    expect(page.locator("#tables .column")).to_have_count(20)


@pytest.mark.slow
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


def test_leave_goes_out_of_the_lobby_and_a_removed_racer_is_told(person):
    host, leaver, removed = person(), person(), person()
    link = host_race(host)
    for page in (leaver, removed):
        page.goto(link)
        press(page, "Join the race")
        expect(page.locator("#seats")).to_contain_text("you")

    def answer_late(route):
        response = route.fetch(max_redirects=0)
        expect(host.locator("#seats li")).to_have_count(2)  # so the socket has said it first
        route.fulfill(response=response)

    leaver.route("**/leave/", answer_late)
    press(leaver, "Leave")
    expect(leaver).to_have_url(re.compile("/races/new/"))
    press(host, "Remove")
    expect(removed.get_by_role("alert")).to_have_text("The host removed you from this race.")


def test_a_lobby_keeps_the_screen_on_and_follows_new_rules(person):
    host, friend = person(), person(**PHONE)
    friend.add_init_script("navigator.wakeLock.request = async (kind) => void (window.held = kind)")
    friend.goto(host_race(host))
    host.get_by_text("Change the rules").click()
    host.get_by_label("Sprint").check()
    press(host, "Save the rules")
    expect(friend.locator("#goal")).to_have_text("Get furthest in 3 minutes.")
    assert friend.evaluate("window.held") == "screen"
