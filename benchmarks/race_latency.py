"""How long a move takes from one racer's mouse to a rival's screen, on loopback.

python -m benchmarks.race_latency [--moves 600] [--other-races 20]
"""

import argparse
import asyncio
import random
import shutil
import statistics
import tempfile
import time
from multiprocessing import Process

from playwright.sync_api import Page, sync_playwright

from benchmarks.load import measures, spiderweb
from benchmarks.load.checkout import Meter
from benchmarks.load.client import play
from tests.browser.driver import Table
from tests.cards import won_game
from tests.support.server import Server

_NOTE_CLICKS = """() => addEventListener("pointerup", (event) => {
  window.clickedAt = performance.timeOrigin + event.timeStamp;
}, true)"""

# A task that is queued from an animation frame runs once that frame has been rendered.
_NOTE_FRAMES = """() => {
  const details = document.querySelector("#lanes li:not(.you) .details");
  window.shownAt = {};
  new MutationObserver(() => {
    const moves = details.textContent.match(/(\\d+) move/)[1];
    requestAnimationFrame(() => setTimeout(() => {
      window.shownAt[moves] ??= performance.timeOrigin + performance.now();
    }));
  }).observe(details, { childList: true });
}"""


def keep_busy(port: int, races: int) -> None:
    """Other races keep the hub ticking. On an idle server a move would skip the wait for a tick."""

    async def race_on() -> None:
        await play(await measures.seat(spiderweb.race, port, races), 5000, pause=1)

    asyncio.run(race_on())


def start_race(racer: Page, rival: Page) -> None:
    racer.goto("/races/new/?suits=1&deal=617&minutes=180")
    racer.get_by_role("button", name="Create a race").click()
    rival.goto(racer.get_by_role("textbox", name="Link").input_value())
    rival.get_by_role("button", name="Join the race").click()
    racer.get_by_role("button", name="Start the race").click()
    for page in (racer, rival):
        page.wait_for_url("**/games/**")
        page.wait_for_selector("#board .column .card")


def delays(racer: Page, rival: Page, moves: int) -> list[float]:
    """In milliseconds. The racer plays most of a win over and over, undoing it in between."""
    table, line = Table(racer), won_game()["moves"][:60]
    racer.evaluate(_NOTE_CLICKS)
    rival.evaluate(_NOTE_FRAMES)
    clicks: list[float] = []
    while len(clicks) < moves:
        for move in line:
            table.click(move)
            time.sleep(random.uniform(0.25, 0.45))  # out of step with the hub's ticks
            clicks.append(racer.evaluate("clickedAt"))
        for _ in line:
            table.settle().page.keyboard.press("u")
    shown = {int(count): at for count, at in rival.evaluate("shownAt").items()}
    return [
        min(at for count, at in shown.items() if count >= number) - clicked
        for number, clicked in enumerate(clicks, 1)
    ]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--moves", type=int, default=600)
    parser.add_argument("--other-races", type=int, default=20)
    options = parser.parse_args()
    with (
        tempfile.TemporaryDirectory() as folder,
        Server(folder, SPIDER_RATE_LIMITS="off") as server,
    ):
        Meter(server.process.pid, server.port).wait_until_idle()
        others = Process(target=keep_busy, args=(server.port, options.other_races), daemon=True)
        others.start()
        with sync_playwright() as playwright:
            browser = playwright.chromium.launch(executable_path=shutil.which("chromium"))
            racer, rival = (
                browser.new_page(base_url=server.url, reduced_motion="reduce") for _ in range(2)
            )
            start_race(racer, rival)
            times = delays(racer, rival, options.moves)
        if options.other_races and not others.is_alive():
            raise SystemExit("The other races stopped early.")
        others.terminate()
    median, p99 = statistics.median(times), statistics.quantiles(times, n=100)[98]
    print(f"{len(times)} moves: median {median:.0f} ms, p99 {p99:.0f} ms, most {max(times):.0f} ms")


if __name__ == "__main__":
    main()
