"""What a browser that has been here before shows when it cannot reach the server."""

from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from threading import Thread

import pytest
from playwright.sync_api import expect

from games.play.models import Game
from tests.browser.axe import violations


@pytest.fixture
def page(open_page, link):
    page = open_page(base_url=link.url)
    page.goto("/games/new/?suits=1")
    page.evaluate("""new Promise((done) => navigator.serviceWorker.controller
      ? done() : navigator.serviceWorker.addEventListener("controllerchange", () => done()))""")
    return page


def test_our_own_page_stands_in_and_gives_way_by_itself(page, link):
    link.cut()
    page.goto("/how-to-play/")
    expect(page.locator("h1")).to_have_text("No connection")
    assert violations(page) == []
    link.mend()
    expect(page.locator("h1")).to_have_text("How to play")
    # Nothing is kept that an upgrade could leave behind.
    assert page.evaluate("caches.keys()") == []


class BadGateway(BaseHTTPRequestHandler):
    def do_GET(self):
        self.send_error(502)


def test_our_own_page_stands_in_for_a_proxy_whose_server_restarts(page, link, monkeypatch):
    with ThreadingHTTPServer(("127.0.0.1", 0), BadGateway) as proxy:
        Thread(target=proxy.serve_forever, daemon=True).start()
        monkeypatch.setattr(link, "_port", proxy.server_port)
        link.cut()
        link.mend()
        page.goto("/how-to-play/")
        expect(page.locator("h1")).to_have_text("No connection")
        monkeypatch.undo()
        expect(page.locator("h1")).to_have_text("How to play")
        proxy.shutdown()


def test_a_form_sent_with_no_network_comes_back_unsent(page, link):
    deal = page.get_by_role("button", name="Deal", exact=True)
    link.cut()
    deal.click()
    expect(page.locator("h1")).to_have_text("No connection")
    link.mend()
    expect(deal).to_be_visible()
    assert not Game.objects.exists()
    deal.click()
    expect(page.locator("#board .card").first).to_be_attached()


def test_a_daily_page_that_is_offline_at_midnight_waits_for_the_server(open_page, link):
    """With no service worker, as on a LAN without HTTPS."""
    page = open_page(base_url=link.url, service_workers="block")
    page.clock.install()
    page.goto("/daily/1/")
    link.cut()
    page.clock.fast_forward("24:00:01")
    with page.expect_event("requestfailed") as failed:
        page.clock.fast_forward(5000)
    assert not failed.value.is_navigation_request()
    with page.expect_event("load"):
        link.mend()
    expect(page.locator("[data-countdown]")).to_be_visible()
