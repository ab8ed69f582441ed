"""Race now on a phone, from the button to the podium and round again."""

import re

import pytest
from playwright.sync_api import expect

from games.play.clock import now_ms
from games.races.models import Race
from tests.browser.races.test_races import PHONE, at_table, press
from tests.races.racing import FIRST_RUN, LINE, listen, sprinted, wind_on
from tests.support.factories import member

LISTEN_IN = """
  window.notes = 0;
  window.stages = new Set();
  new MutationObserver((changes) => stages.add(changes[0].target.dataset.stage))
    .observe(document, { subtree: true, attributeFilter: ["data-stage"] });
  const { start } = OscillatorNode.prototype;
  OscillatorNode.prototype.start = function (when) { window.notes++; start.call(this, when); };
"""


@pytest.mark.slow
def test_a_guest_passes_a_recording_completes_a_run_wins_and_races_again(site, open_page):
    sprinted(*map(member, ("ada", "bob", "cat")), moves=10, step_ms=100)
    page = open_page(**PHONE, reduced_motion="reduce")
    page.add_init_script(LISTEN_IN)
    page.goto("/races/new/")
    press(page, "Race now")
    table = at_table(page)
    first = table.key
    expect(page.locator("#lanes .badge:visible")).to_have_text(["recording"] * 3)
    assert page.evaluate("notes") > 0

    expect(page.locator("#race-clock")).to_have_text(re.compile(r"2:(5[0-2]|[0-4])"))
    page.evaluate(
        """() => document.getElementById("race-news").addEventListener("news", ({ target }) => {
          (window.told ??= []).push(target.textContent);
        })"""
    )
    table.play(LINE[:FIRST_RUN], by=table.tap)
    expect(page.locator("#race-news")).to_have_text("You completed a run!")
    assert "You took the lead." in page.evaluate("told")

    race = Race.objects.latest("pk")
    wind_on(race, milliseconds=168_000 - (now_ms() - race.starts_ms))
    Race.objects.filter(pk=race.pk).update(version=race.version + 1)
    listen(site.visitor(), race.key).receive()  # a new socket has the race read and sent again
    expect(page.locator("#result-title")).to_have_text("You won!")
    assert page.evaluate("stages.has('last')")
    expect(page.locator("#podium li")).to_contain_text(["you", "recording", "recording"])

    press(page, "Race again")
    expect(page).not_to_have_url(re.compile(first))
    at_table(page)
    expect(page.locator("#lanes .badge:visible")).to_have_text(["bot"] * 3)
