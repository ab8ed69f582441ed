"""The replay page, by mouse and keyboard."""

import pytest
from playwright.sync_api import expect

from games.engine.state import fold
from games.play import dealing
from games.play.models import Game
from tests.browser.driver import Table, as_shown, shown
from tests.cards import won_game
from tests.support import factories

LINE = won_game()["moves"]


@pytest.fixture
def page(open_page):
    return open_page(reduced_motion="reduce")


def open_replay(page, game):
    page.goto(f"/games/{game.key}/replay/")
    expect(page.locator("#caption")).to_contain_text("Next")


def button(page, name):
    return page.get_by_role("button", name=name, exact=True)


def on_screen(page):
    return shown(page.locator("#board"))


def after(game, actions):
    return as_shown(fold(game.deal.cards, actions).view)


def frame(page):
    return int(page.get_by_role("slider").input_value())


def test_a_replay_steps_and_scrubs_by_mouse_and_keyboard(page):
    actions = ["deal", "undo", *LINE]
    open_replay(page, game := factories.play(factories.game(), actions))
    expect(page.locator("#caption")).to_have_text("Next: deal from the stock")
    presses = {"ArrowRight": 1, "Shift+ArrowRight": 11, "ArrowLeft": 10, "End": len(actions)}
    for key, place in presses.items():
        page.keyboard.press(key)
        assert on_screen(page) == after(game, actions[:place])
    expect(page.locator("#caption")).to_have_text("Won.")
    expect(button(page, "Play from here")).to_be_disabled()
    clicks = {"Step back": len(actions) - 1, "First position": 0, "Step forward": 1}
    for name, place in clicks.items():
        button(page, name).click()
        assert on_screen(page) == after(game, actions[:place])
    page.get_by_role("slider").click()
    middle = frame(page)
    assert abs(middle - len(actions) / 2) < 2
    page.keyboard.press("ArrowRight")
    assert on_screen(page) == after(game, actions[: middle + 1])


def test_a_replay_plays_at_the_pace_of_the_game_times_the_speed(page):
    page.clock.install(time=0)
    open_replay(page, game := factories.win(factories.game(), step_ms=2000))
    page.clock.pause_at(10**6)
    page.get_by_label("Speed").select_option("1×")
    button(page, "Play").click()
    page.clock.run_for(10_100)
    assert frame(page) == 6
    page.keyboard.press("+")
    page.keyboard.press("+")
    page.clock.run_for(10_100)
    assert frame(page) == 26
    page.keyboard.press("Space")
    page.clock.run_for(10_000)
    assert on_screen(page) == after(game, LINE[:26])
    page.keyboard.press("Space")
    page.clock.run_for(60_000)
    expect(button(page, "Play")).to_be_visible()
    assert frame(page) == len(LINE)


def test_a_visitor_plays_on_from_the_middle_of_a_replay(page):
    open_replay(page, game := factories.win(factories.game()))
    page.keyboard.press("Shift+ArrowRight")
    button(page, "Play from here").click()
    page.wait_for_url("**/games/*/")
    table = Table(page)
    assert table.play(LINE[10:12]).read() == after(game, LINE[:12])
    assert Game.objects.get(key=table.key).practice


def test_a_review_shows_the_turning_point_and_steps_through_a_win(page):
    game = factories.game(deal=dealing.numbered_deal(4, 4))
    open_replay(page, factories.play(game, [*["deal"] * 5, "resign"]))
    button(page, "Review this game").click()
    button(page, "Go to that position").click(timeout=300_000)
    turn = frame(page)
    expect(page.locator("#review-headline")).to_contain_text(f"move {turn + 1}")
    page.reload()
    button(page, "Show the win").click()
    assert on_screen(page) == after(game, ["deal"] * turn)
    page.keyboard.press("End")
    assert len(on_screen(page)["runs"]) == 8
    button(page, "Back to the game").click()
    assert (frame(page), on_screen(page)) == (turn, after(game, ["deal"] * turn))


def test_a_refused_review_says_why(page):
    open_replay(page, game := factories.win(factories.game()))
    expect(button(page, "Review this game")).to_be_visible()
    game.player.watchable = False
    game.player.save()
    button(page, "Review this game").click()
    expect(page.get_by_role("alert")).to_have_text("This player has turned watching off.")
