"""Mouse, touch and keys, with the slips that real hands make."""

from playwright.sync_api import expect

from games.engine.choices import legal_moves
from tests.browser.table.games import (
    BEST_PLACES,
    LINE,
    PHONE,
    agrees_with_server,
    rule_case,
    shown_after,
    state_after,
    stored,
)


def marked(table, mark):
    return table.board.locator(".column").evaluate_all(
        "(all, mark) => all.flatMap((each, index) => each.classList.contains(mark) ? index : [])",
        mark,
    )


def test_a_picked_card_lights_exactly_its_legal_places(sit):
    table = sit(LINE[:20])
    legal = legal_moves(state_after(LINE[:20]).view)
    source, _, count = legal[0]
    table.page.mouse.click(*table.spots((source, count))[0])
    expect(table.board.locator(".held")).to_have_count(count)
    assert marked(table, "target") == [to for at, to, n in legal if (at, n) == (source, count)]
    table.page.keyboard.press("Escape")
    assert marked(table, "target") == []


def test_cards_that_cannot_move_are_shaded(sit):
    table = sit(["deal", "deal"])
    stuck = sum(len(each.up) - each.run for each in state_after(["deal", "deal"]).view.columns)
    assert stuck
    expect(table.board.locator(".stuck")).to_have_count(stuck)


def test_a_drop_counts_when_the_card_only_touches_its_column(sit):
    table = sit()
    mouse, (start, (x, y)) = table.page.mouse, table.path(BEST_PLACES[0])
    mouse.move(*start)
    mouse.down()
    mouse.move(x + 90, y + 400, steps=3)
    mouse.up()
    assert table.read() == shown_after(BEST_PLACES[:1])


def test_a_wrong_drop_goes_back_with_the_reason(sit):
    table = sit()
    before = table.spots((1, 1))
    assert (1, 8, 1) not in legal_moves(state_after([]).view)
    table.drag((1, 8, 1))
    expect(table.page.locator("#remark")).to_contain_text("one rank higher")
    assert (table.spots((1, 1)), stored(table).seq) == (before, 0)


def test_a_finger_drags_a_card(sit):
    table = sit(viewport=PHONE, has_touch=True, is_mobile=True)
    devtools = table.page.context.new_cdp_session(table.page)
    start, end = ([{"x": x, "y": y}] for x, y in table.path(BEST_PLACES[0]))
    for kind, points in (("touchStart", start), ("touchMove", end), ("touchEnd", [])):
        devtools.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": points})
    expect(table.page.locator("#moves")).to_have_text("1")
    assert table.read() == shown_after(BEST_PLACES[:1])


def test_a_double_tap_goes_to_the_best_place_and_deals_only_once(sit):
    table = sit(viewport=PHONE, has_touch=True, is_mobile=True)
    devtools = table.page.context.new_cdp_session(table.page)
    now = table.page.evaluate("Date.now() / 1000")
    for second, move in enumerate([BEST_PLACES[0], "deal"]):
        x, y = table.path(move)[0]
        # The events carry their own times, so that a slow machine still makes a double tap.
        for step, points in enumerate([[{"x": x, "y": y}], []] * 2):
            kind, time = "touchStart" if points else "touchEnd", now + second + step * 0.05
            touch = {"type": kind, "touchPoints": points, "timestamp": time}
            devtools.send("Input.dispatchTouchEvent", touch)
    assert table.read() == shown_after([BEST_PLACES[0], "deal"])


def test_with_one_tap_a_single_tap_moves(sit):
    table = sit(preferences={"one_tap": True}, viewport=PHONE, has_touch=True)
    table.page.touchscreen.tap(*table.path(BEST_PLACES[0])[0])
    assert table.read() == shown_after(BEST_PLACES[:1])


def test_a_double_click_on_the_stock_deals_once(sit):
    table = sit()
    table.double_click("deal")
    assert table.read() == shown_after(["deal"])


def test_the_stock_with_an_empty_column_gives_the_reason_and_marks_the_gap(sit):
    deal, moves = rule_case("an empty column forbids")
    table = sit(moves, deal=deal)
    table.click("deal")
    expect(table.page.locator("#remark")).to_have_text("Fill every empty column before you deal.")
    assert marked(table, "gap") == [9]
    expect(table.page.locator("#moves")).to_have_text(str(len(moves)))
    assert stored(table).seq == len(moves)


def test_ten_quick_undos_and_a_triple_click_leave_the_screen_equal_to_the_server(sit):
    table = sit(LINE[:40], reduced_motion="no-preference").play(LINE[40:45])
    spot = table.spots((LINE[35][0], 1))[0]
    for _ in range(10):
        table.page.keyboard.press("Control+z")
    table.page.mouse.click(*spot, click_count=3)
    assert agrees_with_server(table)
    assert stored(table).undos == 10
    cards = sum(each.down + len(each.up) for each in stored(table).view.columns)
    piles = stored(table).view.stock + len(stored(table).view.runs)
    expect(table.board.locator(".card")).to_have_count(cards + piles)


def test_undo_and_redo_cross_a_deal_that_completed_two_runs(sit):
    deal, moves = rule_case("completes two runs")
    table = sit(moves[:-1], deal=deal, reduced_motion="no-preference")
    before, after = table.read(), table.play(["deal"]).read()
    table.page.get_by_role("button", name="Undo").click()
    assert table.read() == before
    table.page.keyboard.press("Control+Shift+z")
    assert table.read() == after


def test_restart_asks_first_and_goes_back_to_the_opening(sit):
    table = sit(LINE[:30])
    table.choose("Restart")
    table.page.get_by_role("dialog").get_by_role("button", name="Restart").click()
    expect(table.page.locator("#announcer")).to_contain_text("Restarted.")
    assert table.read() == shown_after([])


def test_arrows_and_enter_move_a_card_and_say_what_happened(sit):
    table = sit()
    page = table.page
    for key in ["ArrowRight", "Enter"]:
        page.keyboard.press(key)
    expect(page.locator("#announcer")).to_contain_text("Holding the")
    for key in [*["ArrowRight"] * 5, "Enter"]:
        page.keyboard.press(key)
    assert table.read() == shown_after([(1, 6, 1)])
    name = page.locator(":focus").get_attribute("aria-label")
    expect(page.locator("#announcer")).to_contain_text(f"Moved the {name} to column 7. Turned the")
    expect(
        page.get_by_role("group", name="Column 7, 4 face down").locator(":focus")
    ).to_be_visible()


def test_a_screen_reader_moves_a_card_by_activating_it_and_its_place(sit):
    table = sit()
    for column in ("Column 2,", "Column 7,"):
        table.page.get_by_role("group", name=column).get_by_role("button").evaluate(
            "c => c.click()"
        )
    assert table.read() == shown_after([(1, 6, 1)])


def test_the_question_mark_lists_the_shortcuts(sit):
    page = sit().page
    page.keyboard.press("?")
    expect(page.get_by_role("dialog", name="Shortcuts")).to_contain_text("Ctrl+Z")


def test_reduced_motion_moves_cards_without_animating(sit):
    def animations(table):
        table.page.evaluate("""() => {
          const animate = Element.prototype.animate;
          window.started = 0;
          Element.prototype.animate = function (...all) {
            started++;
            return animate.apply(this, all);
          };
        }""")
        return table.play(LINE[:3]).page.evaluate("started")

    assert animations(sit(reduced_motion="reduce")) == 0
    assert animations(sit(reduced_motion="no-preference")) > 0
