"""A model test: two real pages play one game at random, through every kind of interruption."""

import json
from itertools import pairwise
from random import Random

import pytest

from games.engine.cards import RANK
from games.play.models import Game
from games.play.stored import log
from tests.browser.driver import Table, shown
from tests.browser.table.games import agrees_with_server
from tests.browser.table.link import Link, forgive_network_errors
from tests.support.services import wait_until

STEPS = 70
RESTARTS_AT = (25, 50)

# What the page says and what its clock shows, kept across reloads.
_WITNESS = """
const note = (name, value) => {
  sessionStorage[name] = JSON.stringify([...JSON.parse(sessionStorage[name] ?? "[]"), value]);
};
let hasCards = false;
note("clocks", "load");
document.addEventListener("spiderweb:state", () => { hasCards = true; });
new MutationObserver((changes) => {
  for (const { target, addedNodes } of changes) {
    if (target.id === "remark" && addedNodes.length) note("words", target.textContent);
    if (target.id === "time" && hasCards) note("clocks", target.textContent);
  }
}).observe(document, { childList: true, subtree: true });
"""

# Notes each input that the table takes, with the table on which it was made.
_TAP_INPUT = """async () => {
  const main = document.querySelector("script[src$='game/main.js']").src;
  const { Game } = await import(new URL("game.js", main));
  const act = Game.prototype.do;
  window.inputs = [];
  Game.prototype.do = function (intent) {
    const intents = [...this.waiting.map((each) => each.intent), intent];
    const words = JSON.parse(sessionStorage.words ?? "[]").length;
    inputs.push({ seq: this.confirmed.state.seq, intents, words });
    return act.call(this, intent);
  };
}"""


class Tab:
    def __init__(self, context, site, key, random):
        self.link, self.random, self.inputs = Link(site.port), random, []
        self.page = context.new_page()
        self.page.add_init_script(_WITNESS)
        self.table = Table(self.page)
        self._show(f"{self.link.url}/games/{key}/")

    def play(self):
        if self.is_paused():
            self.page.keyboard.press("p")
        tops = [column["up"][-1:] for column in shown(self.table.board)["columns"]]
        moves = [
            f"{(source + 1) % 10}{(target + 1) % 10}"
            for source, card in enumerate(tops)
            for target, base in enumerate(tops)
            if card and base and RANK[base[0]] == RANK[card[0]] + 1
        ]
        for key in ["Escape", *self.random.choice([*moves[:4], "d", "u", "u"])]:
            self.page.keyboard.press(key)
        self.inputs += self.page.evaluate("inputs.splice(0)")

    def pause(self):
        self.page.keyboard.press("p")

    def lose_an_answer(self):
        self.link.answering.clear()
        self.play()
        self.link.cut()

    def cut(self):
        self.link.cut()

    def mend(self):
        if self.link.down:
            self.link.mend()
            self.page.evaluate("dispatchEvent(new Event('online'))")

    def reload(self):
        self.link.mend()
        self._show(self.page.url)

    def is_paused(self):
        return self.page.locator("#paused").is_visible()

    def noted(self, name):
        return json.loads(self.page.evaluate(f"sessionStorage.{name} ?? '[]'"))

    def _show(self, url):
        self.page.goto(url)
        self.table.settle()
        self.page.evaluate(_TAP_INPUT)


def fits(intent, action):
    if intent["do"] == "move":
        return action[:2] == (intent["from"], intent["to"])
    return action == intent["do"]


def place_of(made, actions):
    """Where the log holds an input, if it does so on the very table that its player saw."""
    stored = actions[made["seq"] : made["seq"] + len(made["intents"])]
    found = len(stored) == len(made["intents"]) and all(
        map(fits, made["intents"], stored, strict=True)
    )
    return made["seq"] + len(stored) - 1 if found else None


def seconds(text):
    minutes, rest = text.split(":")
    return 60 * int(minutes) + int(rest)


@pytest.mark.slow
@pytest.mark.parametrize("seed", [1])
def test_two_pages_on_one_game_lose_nothing_and_invent_nothing(site, sit, console, seed):
    first, random = sit(deal={"suits": 2, "deal": seed}), Random(seed)
    tabs = [Tab(first.page.context, site, first.key, random) for _ in range(2)]
    game = Game.objects.get(key=first.key)
    first.page.close()
    deeds = {"play": 10, "pause": 1, "lose_an_answer": 2, "cut": 1, "mend": 4, "reload": 2}
    for step in range(STEPS):
        if step in RESTARTS_AT:
            site.kill()
            for tab in tabs * 2:
                tab.play()
            site.start()
        [deed] = random.choices(list(deeds), deeds.values())
        getattr(random.choice(tabs), deed)()
    for tab in tabs:
        tab.mend()
    for tab in tabs:
        tab.table.settle()

    logged = log.read(game.pk)
    actions = [each.action for each in logged]
    places = [[place_of(made, actions) for made in tab.inputs] for tab in tabs]
    assert {*places[0], *places[1]} - {None} == set(range(len(actions))), "an action was invented"
    assert len(actions) >= 10
    assert None in places[0] + places[1], "the two never got in each other's way"
    assert all(a.clock_ms <= b.clock_ms for a, b in pairwise(logged))
    for tab, own in zip(tabs, places, strict=True):
        wait_until(lambda tab=tab: agrees_with_server(tab.table))
        words = len(tab.noted("words"))
        dropped = [made for made, place in zip(tab.inputs, own, strict=True) if place is None]
        for made in dropped:
            # It is dropped with those that waited beside it, before any later input stands alone.
            later = tab.inputs[tab.inputs.index(made) + 1 :]
            by_then = next((each["words"] for each in later if len(each["intents"]) == 1), words)
            assert made["words"] < by_then, f"dropped in silence: {made}"
        highest = 0
        for reading in tab.noted("clocks"):
            if reading == "load":  # the old page may have been a moment ahead of the server
                highest -= 1
            else:
                assert seconds(reading) >= highest, tab.noted("clocks")
                highest = seconds(reading)
        tab.page.close()
        tab.link.close()
    forgive_network_errors(console)
