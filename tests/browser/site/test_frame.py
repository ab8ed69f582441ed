"""The bar, its menu and the notice for old browsers, which every page has."""

import pytest
from playwright.sync_api import expect


def test_the_menu_closes_on_escape_on_a_press_elsewhere_and_when_focus_leaves(page):
    page.goto("/how-to-play/")
    button, menu = page.get_by_role("button", name="Menu"), page.locator("#site-menu")
    for close in (
        lambda: page.keyboard.press("Escape"),
        page.locator("h1").click,
        button.click,
        lambda: page.keyboard.press("Shift+Tab"),
    ):
        button.click()
        expect(menu).to_be_visible()
        close()
        expect(menu).to_be_hidden()


@pytest.mark.parametrize("text_size", ["100%", "200%"])
def test_the_bar_and_its_menu_fit_a_small_phone(site, open_page, text_size):
    visitor = site.visitor().sign_up("Wolfgang Amadeus Mozart")
    page = open_page(viewport={"width": 320, "height": 568})
    cookies = visitor.http.cookies.items()
    page.context.add_cookies([{"name": n, "value": v, "url": site.url} for n, v in cookies])
    page.goto("/language/")
    page.evaluate("size => document.documentElement.style.fontSize = size", text_size)
    page.get_by_role("button", name="Menu").click()
    edges = page.locator(".site-bar :is(a:not(.skip), button)").evaluate_all(
        "all => all.map((each) => each.getBoundingClientRect()).flatMap((b) => [b.left, b.right])"
    )
    assert 0 <= min(edges) < max(edges) <= 320


def test_a_browser_that_lacks_what_the_styles_need_is_told(open_page):
    def without_color_mix(route):
        response = route.fetch()
        route.fulfill(response=response, body=response.text().replace("color-mix", "unknown"))

    page = open_page(service_workers="block")
    notice = page.get_by_text("This browser is too old")
    page.goto("/")
    expect(notice).to_be_hidden()
    page.route("**/*.css", without_color_mix)
    page.reload()
    expect(notice).to_be_in_viewport()
