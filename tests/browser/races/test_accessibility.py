import pytest
from playwright.sync_api import expect

from games.races.models import MOST_RACERS
from games.races.results import settling
from tests.browser.axe import violations
from tests.races.racing import LINE, game_of, lobby_of, race_of, run, wind_on
from tests.support.factories import guest


@pytest.mark.parametrize(("scheme", "width"), [("light", 1440), ("dark", 390)])
@pytest.mark.slow
def test_the_pages_of_a_full_race_are_accessible_and_fit_the_screen(open_page, scheme, width):
    page = open_page(color_scheme=scheme, viewport={"width": width, "height": 844})
    players = [guest(f"{'W' * number}{number}") for number in range(MOST_RACERS)]
    waiting, race = lobby_of(*players, listed=True), race_of(*players, listed=True, tables="open")
    for number, player in enumerate(players[1:], 1):
        run(race, player, LINE[: number * 6], 3000 - number * 100)

    def check(path, selector, count):
        page.goto(path)
        expect(page.locator(selector)).to_have_count(count)
        assert violations(page) == []
        assert page.evaluate("document.documentElement.scrollWidth") <= width

    check("/races/new/", ".ways form", 3)
    check(waiting.get_absolute_url(), "#seats li", MOST_RACERS)
    check(game_of(race, players[5]).get_absolute_url(), "#lanes li", MOST_RACERS)
    check(race.get_absolute_url(), "#tables .column", 10 * MOST_RACERS)
    settling.settle(wind_on(race, minutes=15).pk)
    check(race.get_absolute_url(), "[data-frames] .column", 10 * MOST_RACERS)
