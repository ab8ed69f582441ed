"""axe-core on every kind of page, and on the table in every theme."""

import pytest
from django.urls import reverse
from playwright.sync_api import expect

from games.play.models import Game
from tests.browser.axe import violations
from tests.browser.table.games import LINE, PHONE
from tests.cards import won_game
from tests.races.racing import race_of
from tests.support import factories

THEMES = ("light", "dark", "felt")
SCROLLS_SIDEWAYS = "document.documentElement.scrollWidth > innerWidth"


def wear(page, theme):
    page.evaluate("theme => { document.documentElement.dataset.theme = theme; }", theme)


def test_every_page_passes_axe_and_fits_a_phone(sit):
    table = sit(LINE[:5], viewport=PHONE)
    page, player = table.page, Game.objects.get(key=table.key).player
    won = factories.win(factories.game(player))
    race = race_of(factories.member("ada"), factories.member("grace"))
    paths = [
        *("/", "/how-to-play/", "/strategy/", "/settings/", "/games/new/"),
        *("/daily/1/", "/leaderboards/", "/watch/", "/races/new/", race.get_absolute_url()),
        *(reverse(name) for name in ("my_games", "account", "account_login", "account_signup")),
        *(reverse("replay", args=[won.key]), reverse("profile", args=[player.key])),
    ]
    faults = []
    for index, path in enumerate(paths):
        assert page.goto(path).ok
        wear(page, THEMES[index % len(THEMES)])
        faults += [f"{path} {fault}" for fault in violations(page)]
        faults += [f"{path} scrolls sideways"] * page.evaluate(SCROLLS_SIDEWAYS)
    assert faults == []


@pytest.mark.parametrize(("deck", "felt"), [("classic", "theme"), ("large", "wine")])
def test_the_table_passes_axe_in_every_theme(sit, deck, felt):
    preferences = {"deck": deck, "felt": felt}
    preferences |= {"four_colours": True, "show_unseen": True, "tips_seen": False}
    line = won_game(617, 4)["moves"]
    table = sit(line[:3], deal={"suits": 4, "deal": 617}, preferences=preferences)
    expect(table.page.locator("#tip")).not_to_be_empty()
    for theme in THEMES:
        wear(table.page, theme)
        assert violations(table.page) == []


def test_the_menu_and_the_dialogs_pass_axe(sit):
    table = sit(LINE[:-1])
    page = table.page
    for key in ("?", "p"):
        page.keyboard.press(key)
        assert violations(page) == []
        page.keyboard.press("Escape")
    page.get_by_role("button", name="Resume").click()
    page.get_by_role("button", name="Menu").click()
    assert violations(page) == []
    page.keyboard.press("Escape")
    table.play(LINE[-1:])
    expect(page.locator("#result")).to_be_visible()
    assert violations(page) == []
