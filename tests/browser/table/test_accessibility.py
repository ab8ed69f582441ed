"""axe-core on every kind of page, and on the table in every theme."""

from itertools import cycle
from typing import get_args, get_type_hints

import pytest
from django.urls import reverse
from playwright.sync_api import expect

from games.accounts.preferences import Preferences
from games.play.models import Game
from tests.browser.axe import violations
from tests.browser.table.games import LINE, PHONE
from tests.cards import won_game
from tests.races.racing import race_of
from tests.support import factories

THEMES = ("light", "dark", "felt")
CHOICES = {name: get_args(kind) for name, kind in get_type_hints(Preferences).items()}
DRESS = """([looks, four]) => {
  Object.assign(document.documentElement.dataset, looks);
  document.documentElement.toggleAttribute("data-four-colours", four);
}"""
SCROLLS_SIDEWAYS = "document.documentElement.scrollWidth > innerWidth"


def wear(page, theme):
    page.evaluate("theme => { document.documentElement.dataset.theme = theme; }", theme)


@pytest.mark.slow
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


@pytest.mark.slow
@pytest.mark.parametrize("deck", CHOICES["deck"])
def test_the_table_passes_axe_with_every_deck_theme_back_and_felt(sit, deck):
    preferences = {"deck": deck, "show_unseen": True, "tips_seen": False}
    line = won_game(617, 4)["moves"]
    table = sit(line[:3], deal={"suits": 4, "deal": 617}, preferences=preferences)
    expect(table.page.locator("#tip")).not_to_be_empty()
    looks = [(theme, "theme") for theme in THEMES] + [("light", felt) for felt in CHOICES["felt"]]
    for (theme, felt), back, four in zip(looks, cycle(CHOICES["back"]), cycle([True, False])):
        table.page.evaluate(DRESS, [{"theme": theme, "felt": felt, "back": back}, four])
        assert violations(table.page) == [], (theme, felt, back, four)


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
