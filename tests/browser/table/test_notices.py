"""What the table says, and where."""

import pytest
from playwright.sync_api import expect

from games.play.models import Game
from tests.browser.table.games import DESK, LINE, PHONE_ON_ITS_SIDE, alter, stuck_deal

SHORT_PHONE = {"width": 390, "height": 664}
SMALL_PHONE = {"width": 320, "height": 568}
ONLY_USELESS_MOVES = {"suits": 1, "deal": 2}

NO_CARD_IS_COVERED = """() => {
  const boxes = (what) =>
    [...document.querySelectorAll(what)].map((each) => each.getBoundingClientRect());
  const meet = (a, b) =>
    a.left < b.right && b.left < a.right && a.top < b.bottom && b.top < a.bottom;
  const [cards, notices] = [".column .card, .stock .card", ".notices p:not(:empty)"].map(boxes);
  return !notices.some((notice) => cards.some((card) => meet(card, notice)));
}"""
DRAWN = "() => new Promise((done) => requestAnimationFrame(() => setTimeout(done)))"


@pytest.mark.parametrize("preferences", [{}, {"left_handed": True}], ids=["right", "left"])
def test_no_notice_covers_a_long_column_or_the_stock(sit, preferences):
    table = sit(preferences={"tips_seen": False} | preferences)
    column = {"down": 5, "up": ["9S"] * 30, "run": 1}
    alter(table, "state", lambda state: state.update(columns=[column] * 10))
    expect(table.page.locator("#tip")).to_be_visible()
    for screen in (SHORT_PHONE, SMALL_PHONE, PHONE_ON_ITS_SIDE, DESK):
        table.page.set_viewport_size(screen)
        table.page.evaluate(DRAWN)
        assert table.page.evaluate(NO_CARD_IS_COVERED), screen


def test_no_move_is_left_can_be_closed(sit):
    offer = sit(["deal"] * 5, deal=stuck_deal()).page.locator("#offer")
    offer.get_by_role("button", name="Close").click()
    expect(offer).to_be_empty()


def test_a_table_with_only_useless_moves_says_so_and_it_is_not_help(sit):
    table = sit(["deal"] * 5, deal=ONLY_USELESS_MOVES)
    expect(table.page.locator("#offer")).to_contain_text("No useful move is left")
    game = Game.objects.get(key=table.key)
    assert (game.hints, game.assisted) == (0, False)


def test_going_back_ends_with_an_offer_to_show_the_win(sit):
    page = sit(["deal"] * 5, deal=stuck_deal()).page
    page.get_by_role("button", name="Find a way back").click()
    page.get_by_role("button", name="Go back").click()
    expect(page.locator("#offer")).to_contain_text("From here the game can be won.")
    moves = page.locator("#moves").inner_text()
    page.get_by_role("button", name="Show me the win").click()
    expect(page.locator("#moves")).not_to_have_text(moves)


def test_tips_that_are_turned_on_during_a_game_start_with_the_first(sit):
    table = sit(LINE[:20], preferences={"tips_seen": False})
    expect(table.page.locator("#tip")).to_contain_text("Put a card on one")
    table.play(LINE[20:22])
    expect(table.page.locator("#tip")).to_contain_text("Cards of one suit")


def test_a_wrong_decks_message_is_in_view_on_a_phone(open_page):
    page = open_page(viewport=SHORT_PHONE)
    page.goto("/games/new/?suits=1")
    page.get_by_text("Paste your own cards").click()
    page.locator("[name=cards]").fill("KS QS")
    page.get_by_role("button", name="Deal", exact=True).click()
    expect(page.locator(".errorlist")).to_be_in_viewport(ratio=1)


def test_par_and_the_mark_explain_themselves(sit):
    page = sit().page
    for name, words in (("Par", "The fewest moves"), ("Practice", "A ranked game counts")):
        page.get_by_role("button", name=name, exact=True).click()
        expect(page.get_by_role("dialog")).to_contain_text(words)
        page.keyboard.press("Escape")
