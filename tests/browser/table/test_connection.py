"""Slow lines, lost lines and second tabs."""

import json

import pytest
from django.contrib.sessions.models import Session
from playwright.sync_api import expect

from games.engine.choices import legal_moves
from games.play.models import Action, Game
from tests.browser.driver import Table, shown
from tests.browser.table.games import LINE, agrees_with_server, shown_after, state_after, stored
from tests.browser.table.link import forgive_network_errors
from tests.support import factories
from tests.support.services import wait_until


def click_now(table, source, target):
    """A move of a column's last card, without waiting for any answer."""
    for column in (source, target):
        box = table.board.locator(".column").nth(column).locator("> :last-child").bounding_box()
        table.page.mouse.click(box["x"] + 20, box["y"] + 10)


def test_quick_moves_show_before_any_answer_and_no_card_is_guessed(sit, link):
    line = two_moves_in_other_columns()
    table = sit(base_url=link.url)
    link.answering.clear()
    for source, target, _ in line:
        click_now(table, source, target)
    waiting, expected = shown(table.board)["columns"], shown_after(line)["columns"]
    for source, target, _ in line:
        assert waiting[target] == expected[target]
        assert waiting[source] == {"down": expected[source]["down"] + 1, "up": []}
    link.answering.set()
    assert table.read() == shown_after(line)


def two_moves_in_other_columns():
    moves = legal_moves(state_after([]).view)
    return next([a, b] for a in moves for b in moves if len({*a[:2], *b[:2]}) == 4)


def test_a_queued_move_that_proves_wrong_goes_back(sit, link):
    table = sit(base_url=link.url)
    link.answering.clear()
    click_now(table, 1, 6)
    assert (6, 8, 1) not in legal_moves(state_after([(1, 6, 1)]).view)
    click_now(table, 6, 8)
    assert len(shown(table.board)["columns"][8]["up"]) == 2
    link.answering.set()
    expect(table.page.locator("#remark")).to_contain_text("not possible")
    assert table.read() == shown_after([(1, 6, 1)])


def test_an_undo_shows_before_its_answer(sit, link):
    table = sit(base_url=link.url).play(LINE[:4])
    link.answering.clear()
    for _ in range(2):
        table.page.keyboard.press("u")
    assert shown(table.board) == shown_after(LINE[:2])
    link.answering.set()
    assert agrees_with_server(table)


def test_an_action_whose_answer_was_lost_applies_once(sit, link, console):
    table = sit(base_url=link.url)
    link.answering.clear()
    table.click("deal")
    wait_until(lambda: stored(table).seq == 1)
    link.cut()
    expect(table.page.locator("#connection")).to_contain_text("Reconnecting")
    table.page.keyboard.press("d")
    link.mend()
    assert table.read() == shown_after(["deal", "deal"])
    expect(table.page.locator("#connection")).to_be_empty()
    assert stored(table).seq == 2
    forgive_network_errors(console)


def test_a_move_made_while_the_line_is_down_is_sent_later(sit, link, console):
    table = sit(base_url=link.url)
    link.cut()
    expect(table.page.locator("#connection")).to_contain_text("Reconnecting")
    click_now(table, 1, 6)
    link.mend()
    assert table.read() == shown_after([(1, 6, 1)])
    assert stored(table).seq == 1
    forgive_network_errors(console)


def test_a_line_that_goes_silent_is_given_up(sit, link, console):
    table = sit(base_url=link.url)
    table.page.clock.install()
    table.page.reload()
    table.settle()
    link.answering.clear()
    table.page.clock.run_for(25_100)
    expect(table.page.locator("#connection")).to_contain_text("Reconnecting")
    link.answering.set()
    expect(table.page.locator("#connection")).to_be_empty()
    assert table.play(LINE[:1]).read() == shown_after(LINE[:1])
    forgive_network_errors(console)


def test_a_stale_tab_overwrites_nothing_and_catches_up(sit, link, site):
    stale = sit(base_url=link.url)
    other = Table(stale.page.context.new_page())
    other.page.goto(f"{site.url}/games/{stale.key}/")
    link.answering.clear()
    other.play(LINE[:3])
    stale.page.keyboard.press("d")
    link.answering.set()
    expect(stale.page.locator("#moves")).to_have_text("3")
    assert stale.read() == shown_after(LINE[:3])
    stale.play(LINE[3:4])
    expect(other.page.locator("#moves")).to_have_text("4")
    assert other.read() == shown_after(LINE[:4])


def test_a_spectator_follows_the_game_and_cannot_play(sit, open_page):
    table = sit()
    watcher = Table(open_page())
    watcher.page.goto(table.page.url)
    watcher.click("deal")
    table.play(LINE[:2])
    expect(watcher.page.locator("#moves")).to_have_text("2")
    assert watcher.read() == shown_after(LINE[:2])
    expect(table.page.locator("#watchers")).to_have_text("1")


def test_a_pause_hides_the_cards_and_stops_the_clock(sit):
    table = sit()
    clocks = []

    def note(frame):
        if '"clock"' in frame:
            clocks.append(json.loads(frame)["ticking"])

    page = table.page
    page.on("websocket", lambda socket: socket.on("framereceived", note))
    page.reload()
    table.play(LINE[:1])
    page.keyboard.press("p")
    expect(table.board.locator(".card").last).to_be_hidden()
    page.get_by_role("button", name="Resume").click()
    expect(table.board.locator(".card").last).to_be_visible()
    page.evaluate("""() => {
      Object.defineProperty(document, "hidden", { value: true });
      document.dispatchEvent(new Event("visibilitychange"));
    }""")
    wait_until(lambda: page.title() and len(clocks) == 3)
    assert clocks == [False, True, False]


def second_tab(table):
    other = Table(table.page.context.new_page())
    other.page.goto(table.page.url)
    return other.settle()


def test_a_pause_outlives_a_reload_and_covers_every_tab(sit):
    table = sit().play(LINE[:1])
    other = second_tab(table)
    table.page.keyboard.press("p")
    expect(other.page.locator("#paused")).to_be_visible()
    table.page.reload()
    expect(table.page.locator("#paused")).to_be_visible()
    table.page.keyboard.press("d")
    other.page.get_by_role("button", name="Resume").click()
    expect(table.page.locator("#paused")).to_be_hidden()
    assert table.read() == shown_after(LINE[:1])


@pytest.mark.parametrize("same", [True, False], ids=["the same move", "two moves"])
def test_of_two_tabs_that_played_offline_one_is_heard_and_the_other_told(sit, link, console, same):
    moves = two_moves_in_other_columns()
    tabs = [first := sit(base_url=link.url), second_tab(first)]
    link.cut()
    for tab, move in zip(tabs, [moves[0], moves[not same]], strict=True):
        expect(tab.page.locator("#connection")).to_contain_text("Reconnecting")
        click_now(tab, *move[:2])
        tab.page.keyboard.press("d")
    link.mend()
    words = lambda: [tab.page.locator("#remark").text_content() for tab in tabs]  # noqa: E731
    assert sorted(map(bool, wait_until(lambda: any(now := words()) and now))) == [False, True]
    wait_until(lambda: all(map(agrees_with_server, tabs)))
    assert (stored(first).seq, stored(first).view.stock) == (2, 4)
    forgive_network_errors(console)


def test_moves_that_wait_outlive_their_tab_and_the_table_says_why_no_card_turns(sit, link, console):
    table = sit(base_url=link.url)
    context, url = table.page.context, table.page.url
    link.cut()
    expect(table.page.locator("#connection")).to_contain_text("Reconnecting")
    click_now(table, 1, 6)
    expect(table.page.locator("#connection")).to_contain_text("knows the hidden cards")
    table.page.keyboard.press("d")
    table.page.close()
    link.mend()
    again = Table(context.new_page())
    again.page.goto(url)
    assert again.read() == shown_after([(1, 6, 1), "deal"])
    assert again.page.evaluate("Object.keys(localStorage).filter((k) => /^waiting/.test(k))") == []
    forgive_network_errors(console)


def test_an_open_table_follows_a_restored_backup(sit, link, console):
    table = sit(LINE[:6], base_url=link.url)
    link.cut()
    Action.objects.filter(seq__gt=2).delete()
    Game.objects.update(seq=2, moves=2)
    link.mend()
    expect(table.page.locator("#moves")).to_have_text("2")
    assert table.play(LINE[2:3]).read() == shown_after(LINE[:3])
    forgive_network_errors(console)


def test_a_game_that_was_won_elsewhere_meanwhile_shows_its_result(sit, link, console):
    table = sit(base_url=link.url)
    link.cut()
    factories.win(Game.objects.get())
    link.mend()
    expect(table.page.locator("#result")).to_be_visible()
    assert table.read() == shown_after(LINE)
    forgive_network_errors(console)


def test_a_player_who_was_signed_out_elsewhere_is_asked_to_sign_in_again(sit):
    table = sit()
    Session.objects.all().delete()
    expect(table.page.locator("#connection")).to_contain_text("Sign in again")
    table.page.locator("#connection").get_by_role("button", name="Sign in").click()
    table.page.wait_for_url(f"**/accounts/login/?next=/games/{Game.objects.get().key}/")
