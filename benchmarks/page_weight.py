"""What the table costs a browser: bytes on a first and a second visit, and its longest task.

python -m benchmarks.page_weight [--files] [--slowdown 4] [--languages en de]
"""

import argparse
import json
import shutil
import tempfile
from collections.abc import Callable
from typing import Any

from playwright.sync_api import Browser, Page, ViewportSize, sync_playwright

from tests.browser.driver import Table
from tests.cards import won_game
from tests.support.server import Server
from tests.support.services import wait_until

SCREENS: dict[str, ViewportSize] = {
    "1440×900": {"width": 1440, "height": 900},
    "390×844": {"width": 390, "height": 844},
}
LANGUAGES = ["en", "de", "es", "fr", "pt-BR", "zh-CN"]
TIMELINE = ["devtools.timeline", "disabled-by-default-devtools.timeline"]
MOVE_EVERY_MS = 300
OPENING_MS = 2000
WIN_MS = 7000


def transferred(page: Page, visit: Callable[[], object]) -> list[tuple[str, int]]:
    """Each response's bytes on the wire, with its headers, until the network is quiet."""
    urls: dict[str, str] = {}
    sizes: list[tuple[str, int]] = []

    def requested(event: Any) -> None:
        if redirect := event.get("redirectResponse"):
            sizes.append((redirect["url"], redirect["encodedDataLength"]))
        urls[event["requestId"]] = event["request"]["url"]

    def finished(event: Any) -> None:
        sizes.append((urls.pop(event["requestId"]), event["encodedDataLength"]))

    def failed(event: Any) -> None:
        del urls[event["requestId"]]

    def upgraded(event: Any) -> None:
        sizes.append(("socket handshake", len(event["response"]["headersText"])))

    def heard(event: Any) -> None:
        sizes.append(("socket message", len(event["response"]["payloadData"])))

    devtools = page.context.new_cdp_session(page)
    devtools.on("Network.requestWillBeSent", requested)
    devtools.on("Network.loadingFinished", finished)
    devtools.on("Network.loadingFailed", failed)
    devtools.on("Network.webSocketHandshakeResponseReceived", upgraded)
    devtools.on("Network.webSocketFrameReceived", heard)
    devtools.send("Network.enable")
    visit()
    Table(page).settle()
    page.wait_for_timeout(OPENING_MS)  # a court figure is fetched when its card is dealt
    while urls:
        page.wait_for_timeout(50)
    devtools.detach()
    return [(url, size) for url, size in sizes if size]


def weigh(browser: Browser, url: str, language: str, list_files: bool) -> None:
    def report(name: str, sizes: list[tuple[str, int]]) -> None:
        assets = sum("/static/" in url for url, _ in sizes)
        print(
            f"{language}, {name}: {sum(size for _, size in sizes):,} bytes, {assets} static files"
        )
        for address, size in sizes if list_files else []:
            print(f"{size:8,}  {address.removeprefix(url)}")

    def play_from_home() -> None:
        home.goto(url, wait_until="networkidle")
        home.locator("form[action='/games/new/'] button[name=suits][value='4']").first.click()

    # What a service worker fetches for a page is not reported to it.
    home = browser.new_page(locale=language, service_workers="block")
    report("Home page, then a new game, cold", transferred(home, play_from_home))
    game, cookies = home.url, home.context.storage_state()
    home.close()
    page = browser.new_page(storage_state=cookies, locale=language)
    report("Game page, cold", transferred(page, lambda: page.goto(game)))
    page.goto("about:blank")
    report("Game page, again", transferred(page, lambda: page.goto(game)))
    page.close()


def time_tasks(browser: Browser, url: str, screen: str, slowdown: float) -> None:
    """Traces a whole four-suit game, clicks and drags in turn, from its page to its result."""
    page = browser.new_page(base_url=url, viewport=SCREENS[screen])
    table: Any = Table.deal(page, suits=4)
    game = page.url
    page.goto("/how-to-play/")
    page.context.new_cdp_session(page).send("Emulation.setCPUThrottlingRate", {"rate": slowdown})
    browser.start_tracing(page=page, categories=TIMELINE)
    page.goto("/healthz")
    page.goto(game)
    table.settle()
    page.wait_for_timeout(OPENING_MS)
    for index, move in enumerate(won_game(617, 4)["moves"]):
        (table.drag if index % 2 else table.click)(move)
        page.wait_for_timeout(MOVE_EVERY_MS)
    page.wait_for_timeout(WIN_MS)
    events = json.loads(browser.stop_tracing())["traceEvents"]
    page.locator("#result[open]").wait_for()
    page.close()

    main_threads = {
        (event["pid"], event["tid"])
        for event in events
        if event["name"] == "thread_name" and event["args"]["name"] == "CrRendererMain"
    }
    tasks = [
        event
        for event in events
        if event["name"] == "RunTask" and (event["pid"], event["tid"]) in main_threads
    ]
    # The browser's own task that replaces one page with the next.
    to_text, to_game = (
        next(task for task in tasks if 0 <= moment - task["ts"] <= task.get("dur", 0))
        for moment in sorted(event["ts"] for event in events if event["name"] == "CommitLoad")
    )
    in_play = [task for task in tasks if task["ts"] > to_game["ts"] + to_game["dur"]]
    for clock, field in (("CPU", "tdur"), ("elapsed", "dur")):
        times = sorted(task.get(field, 0) / 1000 for task in in_play)
        print(
            f"{screen}, CPU slowed {slowdown:g}×, {clock} time: longest task {times[-1]:.0f} ms,"
            f" {sum(time > 50 for time in times)} of {len(times):,} over 50 ms."
            f" Going to the page {to_game[field] / 1000:.0f} ms,"
            f" and to one of plain text {to_text[field] / 1000:.0f} ms"
        )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--files", action="store_true", help="list every response")
    parser.add_argument("--slowdown", type=float, default=4, help="of the CPU; 0 skips the games")
    parser.add_argument("--languages", nargs="*", default=LANGUAGES, help="to weigh the table in")
    options = parser.parse_args()
    with (
        tempfile.TemporaryDirectory() as folder,
        Server(folder) as server,
        sync_playwright() as playwright,
    ):
        wait_until(lambda: "The solver is ready." in server.log(), 300)
        browser = playwright.chromium.launch(executable_path=shutil.which("chromium"))
        for language in options.languages:
            weigh(browser, server.url, language, options.files)
        for screen in SCREENS if options.slowdown else []:
            time_tasks(browser, server.url, screen, options.slowdown)


if __name__ == "__main__":
    main()
