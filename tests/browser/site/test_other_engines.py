"""A short game, with real input, in the browsers that are not Chromium."""

import json

import pytest

from games.play import timed
from games.play.models import Game
from tests.browser.site.engines import Firefox, WebKit
from tests.cards import won_game
from tests.support import factories
from tests.support.services import wait_until

pytestmark = pytest.mark.slow

LINE = won_game()["moves"]
# Where a card comes to rest, which is where the table finds it even while it is being dealt.
SPOT = """((column, count) => {
  const { left, top } = document.getElementById("board").getBoundingClientRect();
  const part = [...document.querySelectorAll("#board .column")[column].children].at(-count);
  const [x, y] = (part.style.translate || getComputedStyle(part).translate).split(" ");
  return [left + parseFloat(x) + part.offsetWidth / 2, top + parseFloat(y) + 5];
})"""
ALL_IN_PLACE = """[...document.querySelectorAll("#board .column .card")].every((card) => {
  const board = document.getElementById("board").getBoundingClientRect();
  const { left, top } = card.getBoundingClientRect();
  const [x, y] = card.style.translate.split(" ").map(parseFloat);
  return Math.hypot(left - board.left - x, top - board.top - y) < 2;
})"""
DOWN, UP = ({"type": kind, "button": 0} for kind in ("pointerDown", "pointerUp"))


@pytest.fixture(params=[Firefox, WebKit])
def engine(request, tmp_path):
    with request.param.start(tmp_path) as engine:
        yield engine


def find(selector):
    return f"document.querySelector({json.dumps(selector)})"


def move_to(x, y):
    return {"type": "pointerMove", "x": round(x), "y": round(y)}


def mouse(engine, *actions):
    engine.perform({"type": "pointer", "id": "mouse", "actions": actions})


def press(engine, selector):
    element = find(selector)
    wait_until(lambda: engine.read(f"{element}?.offsetHeight"))
    engine.read(f"{element}.scrollIntoView({{ block: 'nearest' }})")
    box = engine.read(f"{element}.getBoundingClientRect().toJSON()")
    mouse(engine, move_to(box["x"] + box["width"] / 2, box["y"] + box["height"] / 2), DOWN, UP)


def play(engine, move, *, drag):
    wait_until(lambda: engine.read(f"!!{find('#board[aria-busy=false] .card')}"))
    source, target, count = move
    start, end = (move_to(*engine.read(f"{SPOT}{pile}")) for pile in ((source, count), (target, 1)))
    mouse(engine, start, DOWN, *([end] if drag else [UP, end, DOWN]), UP)


def test_a_game_is_dealt_played_and_won(site, engine):
    def has_played(moves):
        return lambda: timed.load(Game.objects.get()).state.line == tuple(moves)

    engine.go(f"{site.url}/games/new/?suits=1")
    assert engine.read(f"{find('.too-old')}.offsetHeight") == 0
    assert engine.read("getComputedStyle(document.body).backgroundColor") == "rgb(246, 241, 230)"
    wait_until(lambda: engine.read("!!navigator.serviceWorker.controller"))
    engine.read(f"{find('[name=deal]')}.value = 617")
    press(engine, "main form .primary")
    wait_until(Game.objects.exists)

    for done, move in enumerate(LINE[:4], 1):
        play(engine, move, drag=done % 2)
        wait_until(has_played(LINE[:done]))
    press(engine, "[data-do=undo]")
    wait_until(has_played(LINE[:3]))
    wait_until(lambda: engine.read(ALL_IN_PLACE))
    press(engine, ".controls [data-menu]")
    wait_until(lambda: engine.read(f"{find('#game-menu')}.offsetHeight"))

    engine.go(site.url)
    game = factories.play(Game.objects.get(), LINE[3:-2])
    engine.go(site.url + game.get_absolute_url())
    for done in (len(LINE) - 1, len(LINE)):
        play(engine, LINE[done - 1], drag=True)
        wait_until(has_played(LINE[:done]))
    wait_until(lambda: "You won" in engine.read(f"{find('#result')}.textContent"))
