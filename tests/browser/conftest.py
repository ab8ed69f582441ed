"""Real Chromium, for use with the `site` fixture."""

import os
import shutil

import pytest
from playwright.sync_api import expect, sync_playwright

from tests.browser.table.link import Link
from tests.support.services import program

# Playwright runs an event loop in this thread, which Django takes for async code.
os.environ["DJANGO_ALLOW_ASYNC_UNSAFE"] = "1"

PATIENCE_MS = 60_000
expect.set_options(timeout=PATIENCE_MS)


@pytest.fixture(scope="session")
def browser():
    # The shell builds no browser window around each page, which halves the time to open one.
    path = shutil.which("chromium-headless-shell") or program("chromium", "chromium")
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=path)
        yield browser
        browser.close()


@pytest.fixture
def open_page(site, browser):
    """Makes a page in a new browser profile. A script error or a CSP violation fails the test."""
    contexts, errors = [], []

    def note_violation(message):
        if "Content Security Policy" in message.text:
            errors.append(message.text)

    def open_page(**options):
        options = {"base_url": site.url, "viewport": {"width": 1440, "height": 900}} | options
        contexts.append(context := browser.new_context(**options))
        context.set_default_timeout(PATIENCE_MS)
        context.on("weberror", lambda failure: errors.append(failure.error))
        context.on("console", note_violation)
        return context.new_page()

    yield open_page
    for context in contexts:
        context.close()
    assert not errors


@pytest.fixture
def link(site):
    link = Link(site.port)
    yield link
    link.close()


@pytest.fixture
def page(open_page):
    return open_page()
