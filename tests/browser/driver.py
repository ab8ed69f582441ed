"""Plays the game page with real mouse, touch and key input, and reads the table from the screen."""

from playwright.sync_api import expect

_READ = """(board) => ({
  columns: [...board.querySelectorAll(".column")].map((column) => ({
    down: column.querySelectorAll(".card.down").length,
    up: [...column.querySelectorAll(".card:not(.down)")].map((card) => card.dataset.card),
  })),
  stock: board.querySelectorAll(".stock .card").length,
  runs: [...board.querySelectorAll(".runs .card")].map((card) => card.dataset.card[1]),
})"""

# Reads where cards come to rest, so that a test need not wait for them to land.
_SPOTS = """async (piles) => {
  const board = document.getElementById("board");
  for (const end = Date.now() + 60_000; board.ariaBusy !== "false"; ) {
    if (Date.now() > end) throw new Error("The server did not answer.");
    await new Promise((wake) => setTimeout(wake, 2));
  }
  const { left, top } = board.getBoundingClientRect();
  return piles.map(([name, count]) => {
    const pile = board.querySelectorAll(".column")[name] ?? board.querySelector(".stock");
    const part = [...pile.children].at(-count);
    const [x, y] = (part.style.translate || getComputedStyle(part).translate).split(" ");
    return [left + parseFloat(x) + part.offsetWidth / 2, top + parseFloat(y) + 5];
  });
}"""

_LOAD = """async (module) => {
  await import(new URL(`${module}.js`, document.querySelector("script[src$='game/main.js']").src));
}"""


def shown(board):
    """The cards in any board's element, in the form of `as_shown`."""
    return board.evaluate(_READ)


def as_shown(view):
    """An engine `View`, for comparing with the screen."""
    columns = [{"down": column.down, "up": list(column.up)} for column in view.columns]
    return {"columns": columns, "stock": view.stock, "runs": list(view.runs)}


class Table:
    """A game page. A move is `(from, to, count)` or "deal", and each way to play is a method."""

    def __init__(self, page):
        self.page = page
        self.board = page.locator("#board")

    @classmethod
    def deal(cls, page, suits=1, number=617, cards=None):
        """Start a numbered or pasted deal through the form."""
        page.goto(f"/games/new/?suits={suits}")
        if cards:
            page.get_by_text("Paste your own cards").click()
            page.locator("[name=cards]").fill(cards)
        else:
            page.get_by_label("Deal number").fill(str(number))
        page.get_by_role("button", name="Deal", exact=True).click()
        return cls(page).settle()

    @property
    def key(self):
        return self.page.url.split("/")[4]

    def settle(self):
        """Wait until the cards are there and the server has answered everything."""
        expect(self.board).to_have_attribute("aria-busy", "false")
        return self

    def load(self, module):
        """Wait for a module under js/game/ that the page loads on demand."""
        self.settle().page.evaluate(_LOAD, module)
        return self

    def read(self):
        return shown(self.settle().board)

    def play(self, line, by=None):
        """Play each move once the one before is answered. `by` is a method such as `table.drag`."""
        self.settle()
        for move in line:
            (by or self.click)(move)
        return self.settle()

    def spots(self, *piles):
        """A point in the top strip of each `(column, count from its end)`, or `("stock", 1)`."""
        return self.page.evaluate(_SPOTS, piles)

    def path(self, move):
        """The points to press for a move."""
        if move == "deal":
            return self.spots(("stock", 1))
        source, target, count = move
        return self.spots((source, count), (target, 1))

    def click(self, move):
        for point in self.path(move):
            self.page.mouse.click(*point)

    def double_click(self, move):
        """The cards go to their best place, whatever the move's target."""
        self.page.mouse.dblclick(*self.path(move)[0])

    def drag(self, move):
        path, mouse = self.path(move), self.page.mouse
        mouse.move(*path[0])
        mouse.down()
        mouse.move(*path[-1])
        mouse.up()

    def tap(self, move):
        """Needs a page with `has_touch`. It deals by the button under the thumb."""
        if move == "deal":
            self.page.get_by_role("button", name="Deal", exact=True).tap()
            return
        for point in self.path(move):
            self.page.touchscreen.tap(*point)

    def type(self, move):
        press = self.page.keyboard.press
        if move == "deal":
            press("d")
            return
        source, target, count = move
        self.spots()
        press(str((source + 1) % 10))
        if not self.board.locator(".column").nth(target).locator(".card").count():
            for _ in range(self.board.locator(".held").count() - count):
                press("ArrowDown")
        press(str((target + 1) % 10))

    def choose(self, name):
        """An entry of the game's menu."""
        self.page.get_by_role("button", name="Menu").click()
        self.page.locator("#game-menu").get_by_text(name, exact=True).click()
