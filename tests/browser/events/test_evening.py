"""An evening with a phone, a desktop and the projector, and the pages around it."""

import re

import pytest
from playwright.sync_api import expect

from games.events.clubs import members
from games.events.models import Entrant, Round
from tests.browser.axe import violations
from tests.browser.driver import Table
from tests.events import evening
from tests.support import factories

PHONE = {"viewport": {"width": 390, "height": 664}, "has_touch": True, "is_mobile": True}
SCREEN = {"viewport": {"width": 1920, "height": 1080}}

_SPILLS = """() => [...document.querySelectorAll(
  ".projector :is(h1, h2, p, b, img, .felt, .lanes li, .standings li, .steps bdi)"
)].filter((each) => {
  const [box, frame] = [each, each.closest(".show, .side, header") ?? document.body].map(
    (element) => element.getBoundingClientRect());
  return box.height && (box.top < frame.top - 1 || box.bottom > frame.bottom + 1
    || box.right > frame.right + 1 || box.bottom > innerHeight || box.right > innerWidth);
}).map((each) => each.outerHTML.slice(0, 80))"""


def press(page, name):
    page.get_by_role("button", name=name, exact=True).click()


def assert_fits(screen):
    screen.evaluate("Promise.allSettled(document.getAnimations().map((each) => each.finished))")
    assert screen.evaluate(_SPILLS) == []
    assert screen.evaluate("document.documentElement.scrollHeight") == 1080


def table_of(page, number):
    expect(page.locator("h1")).to_have_text(f"Round {number} of 3")
    expect(page.locator("#board .card")).not_to_have_count(0)
    return Table(page).settle()


def resign(table):
    table.choose("Resign")
    table.page.get_by_role("dialog").get_by_role("button", name="Resign").click()


@pytest.mark.slow
def test_three_rounds_with_a_phone_a_desktop_and_the_projector(open_page):
    desktop, phone, screen = open_page(), open_page(**PHONE), open_page(**SCREEN)
    desktop.goto("/races/new/")
    desktop.get_by_role("link", name="Host an event").click()
    desktop.get_by_label("The event’s name").fill("<i>Friday</i>")
    desktop.get_by_label("Rounds").fill("3")
    desktop.get_by_label("Break in seconds").fill("600")
    desktop.get_by_label("Your name").fill("Ada")
    press(desktop, "Create the event")
    screen.goto(desktop.get_by_role("link", name="Open the projector").get_attribute("href"))
    expect(screen.locator("h1")).to_have_text("<i>Friday</i>")

    phone.goto("/join")
    phone.get_by_label("Have a code?").fill(" ".join(screen.locator("#code").inner_text().lower()))
    phone.keyboard.press("Enter")
    phone.get_by_label("Your name").fill("Bob")
    press(phone, "Join the event")
    expect(screen.locator("#names li")).to_have_text(["Bob", "Ada"])
    assert_fits(screen)

    # The desktop's mover wins the first round, and the phone's the second and third.
    scores = [["Ada.*4", "Bob.*0"], ["Bob.*4", "Ada.*4"]]
    for number, winner in enumerate((desktop, phone, phone), 1):
        press(desktop, "Start the round now")
        tables = {page: table_of(page, number) for page in (desktop, phone)}
        assert tables[desktop].read() == tables[phone].read()
        tables[winner].play(["deal"], tables[winner].tap if winner is phone else None)
        expect(screen.locator("#headline")).to_have_text(f"Round {number} of 3")
        expect(screen.locator("#lanes li").first).to_contain_text("Bob" if number > 1 else "Ada")
        expect(screen.locator(".card")).to_have_count(0)
        assert_fits(screen)
        for table in tables.values():
            resign(table)
        if number < 3:
            lines = [re.compile(each) for each in scores[number - 1]]
            for page in (screen, phone, desktop):
                expect(page.locator("#standings li")).to_have_text(lines)
            expect(screen.locator("#film-caption")).to_contain_text(f"won round {number}")
            expect(screen.locator("#film .card").first).to_be_visible()
            assert_fits(screen)
        if number == 1:
            press(desktop, "Hold the break")
            expect(phone.locator("#headline")).to_have_text("The host is holding round 2")

    for page in (screen, phone, desktop):
        expect(page.locator(".steps li")).to_have_text(["Bob8 points1", "Ada4 points2"])
    assert_fits(screen)
    expect(phone.locator("#own-line")).to_contain_text("place 1 of 2")
    with desktop.expect_download() as download:
        desktop.get_by_role("link", name="Download as CSV").click()
    assert '1,"Bob",8,2' in download.value.path().read_text()


@pytest.mark.slow
def test_the_projector_holds_200_players_with_the_longest_names(open_page):
    host, *players = evening.guests(*(f"{'W' * 20} {n:03}" for n in range(201)))
    event = evening.event_of(host, name="W" * 60, rounds=2, break_seconds=600)
    Entrant.objects.bulk_create(Entrant(event=event, player=player) for player in players)
    screen = open_page(**SCREEN)
    screen.goto(f"/events/{event.key}/projector/")
    expect(screen.locator("#head-count")).to_have_text("200 players")
    assert_fits(screen)
    for number, shown in ((1, "#film .card"), (2, ".steps li")):
        race = evening.start(event, minutes_ago=1)
        for count, player in enumerate(players[:21], 1):
            evening.racing.run(race, player, evening.LINE[: 2 * count])
        expect(screen.locator("#headline")).to_have_text(f"Round {number} of 2")
        expect(screen.locator("#lanes li:visible")).to_have_count(10)
        assert_fits(screen)
        evening.settling.stop(Round.objects.get(number=number).race_id)
        expect(screen.locator(shown).first).to_be_visible()
        expect(screen.locator("#standings li")).to_have_count(9)
        assert_fits(screen)


def test_the_host_removes_someone_who_is_told_at_once(site, open_page):
    desktop, phone = open_page(), open_page(**PHONE)
    desktop.goto("/events/new/")
    desktop.get_by_label("The event’s name").fill("Friday")
    press(desktop, "Create the event")
    expect(desktop.locator("#standings li")).to_have_count(1)
    phone.goto(desktop.url)
    phone.get_by_label("Your name").fill("Rude")
    press(phone, "Join the event")
    desktop.get_by_role("button", name=re.compile("Remove.*Rude")).click()
    press(desktop, "Remove")
    expect(phone.get_by_role("alert")).to_have_text("The host removed you from this event.")
    expect(desktop.locator("#standings li")).to_have_count(1)


def test_the_projector_follows_a_new_plan_and_a_removal_without_leaving_full_screen(
    site, open_page
):
    visitor = site.visitor().sign_up("Ada")
    event = evening.event_of(factories.Player.objects.get(), *evening.guests("Guest 1234", "Rude"))
    evening.start(event)
    screen = open_page(locale="de")
    screen.goto(f"/events/{event.key}/projector/")
    expect(screen.locator("#lanes bdi")).to_have_text(["Gast 1234", "Rude"])
    screen.locator("#full-screen").click()
    at_event = event.get_absolute_url()
    visitor.post(f"{at_event}edit/", name="Saturday", rounds=3, suits=2)
    visitor.post(f"{at_event}remove/", entrant=event.entrants.last().pk)
    expect(screen.locator("h1")).to_have_text("Saturday")
    expect(screen.locator("#terms")).to_contain_text("2 Farben")
    expect(screen.locator("#lanes bdi")).to_have_text(["Gast 1234"])
    expect(screen.locator(":fullscreen")).to_have_count(1)


@pytest.mark.slow
def test_the_pages_of_events_and_clubs_are_accessible_and_fit_a_small_phone(site, open_page):
    visitor = site.visitor().sign_up("Ada")
    ada, others = factories.Player.objects.get(), [factories.member(f"{'W' * 23}{n}") for n in "12"]
    club = members.create(ada, "W" * 60)
    for player in others:
        members.join(club.invitation, player)
    plan = {"club": club, "name": "W" * 60, "break_seconds": 600}
    over, in_break = (
        evening.play_round(evening.event_of(ada, ada, *others, rounds=rounds, **plan), *others, ada)
        for rounds in (1, 2)
    )
    page = open_page(viewport={"width": 320, "height": 640}, reduced_motion="reduce")
    cookie = {"name": "sessionid", "value": visitor.http.cookies["sessionid"], "url": site.url}
    page.context.add_cookies([cookie])
    for path, selector in {
        "/events/": ".event-list",
        f"/events/new/?club={club.key}": "#plan",
        in_break.get_absolute_url(): "#standings li",
        over.get_absolute_url(): "#results",
        club.get_absolute_url(): "#season table",
        f"/clubs/{club.key}/members/": ".members",
    }.items():
        page.goto(path)
        expect(page.locator(selector).first).to_be_visible()
        assert violations(page) == [], path
        assert page.evaluate("document.documentElement.scrollWidth") <= 320, path
