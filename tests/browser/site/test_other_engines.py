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
AT_REST = """document.querySelector("#board[aria-busy=false] .card")
  && !document.getAnimations().some(({ playState, effect }) =>
    playState === "running" && effect.getTiming().iterations < Infinity)"""
DOWN, UP = ({"type": kind, "button": 0} for kind in ("pointerDown", "pointerUp"))


@pytest.fixture(params=[Firefox, WebKit])
def engine(request, tmp_path):
    with request.param.start(tmp_path) as engine:
        yield engine


def find(selector):
    return f"document.querySelector({json.dumps(selector)})"


def over(engine, element, depth=0.5):
    """The mouse's move to an element, so far down it."""
    wait_until(lambda: engine.read(f"{element}?.offsetHeight"))
    engine.read(f"{element}.scrollIntoView({{ block: 'nearest' }})")
    box = engine.read(f"{element}.getBoundingClientRect().toJSON()")
    x, y = box["x"] + box["width"] / 2, box["y"] + box["height"] * depth
    return {"type": "pointerMove", "x": round(x), "y": round(y)}


def mouse(engine, *actions):
    engine.perform({"type": "pointer", "id": "mouse", "actions": actions})


def press(engine, selector):
    mouse(engine, over(engine, find(selector)), DOWN, UP)


def play(engine, move, *, drag):
    wait_until(lambda: engine.read(f"!!({AT_REST})"))
    if move == "deal":
        return press(engine, "[data-do=deal]")
    source, target, count = move
    card = "[...document.querySelectorAll('#board .column')[{}].children].at(-{})".format
    start, end = over(engine, card(source, count), 0.06), over(engine, card(target, 1))
    return mouse(engine, start, DOWN, *([end] if drag else [UP, end, DOWN]), UP)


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
    press(engine, ".controls [data-menu]")
    wait_until(lambda: engine.read(f"{find('#game-menu')}.offsetHeight"))

    engine.go(site.url)
    game = factories.play(Game.objects.get(), LINE[3:-2])
    engine.go(site.url + game.get_absolute_url())
    for done in (len(LINE) - 1, len(LINE)):
        play(engine, LINE[done - 1], drag=True)
        wait_until(has_played(LINE[:done]))
    wait_until(lambda: "You won" in engine.read(f"{find('#result')}.textContent"))
