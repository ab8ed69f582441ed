"""The site in its other languages."""

import pytest
from django.utils import translation
from playwright.sync_api import expect

from games.accounts.models import Player
from games.events.clubs import members
from games.events.models import Event
from games.races.results import settling
from leaderboards.profiles import following
from leaderboards.tally import intake
from tests.browser.driver import Table
from tests.events import evening
from tests.leaderboards import stories
from tests.races import racing
from tests.support import factories

SIZES = [(320, 568), (390, 844), (820, 1180), (1366, 768)]

_DRAWN = "new Promise((done) => requestAnimationFrame(() => requestAnimationFrame(done)))"
_FAULTS = """() => {
  const faults = [], root = document.documentElement;
  if (root.scrollWidth > root.clientWidth) faults.push(`the page is ${root.scrollWidth} px wide`);
  for (const each of document.querySelectorAll("button, .button, h1, h2, dt, .badge, nav a")) {
    if (!each.clientWidth || each.closest(".visually-hidden, .skip")) continue;
    const mayBeCut = getComputedStyle(each).textOverflow === "ellipsis";
    if (!mayBeCut && each.scrollWidth > each.clientWidth + 1) faults.push(each.innerText);
  }
  return faults;
}"""


def said(language, text):
    with translation.override(language):
        translated = translation.gettext(text)
    assert translated != text
    return translated


def page_of(open_page, site, visitor, locale):
    page = open_page(locale=locale, reduced_motion="reduce")
    cookies = visitor.http.cookies.items()
    page.context.add_cookies([{"name": n, "value": v, "url": site.url} for n, v in cookies])
    return page


def test_the_site_follows_the_browser_until_the_switch_is_used(open_page):
    page = open_page(locale="pt-PT")
    page.goto("/how-to-play/")
    expect(page.locator("h1")).to_have_text(said("pt-br", "How to play"))
    page.get_by_role("contentinfo").get_by_role("link", name="Português").click()
    page.get_by_role("button", name="简体中文").click()
    expect(page.locator("h1")).to_have_text(said("zh-hans", "How to play"))
    expect(page.locator("html")).to_have_attribute("lang", "zh-hans")


def test_two_racers_each_read_their_own_language_from_scripts_and_the_socket(site, open_page):
    key, visitors = racing.gather(site, hints="on")
    games = racing.start_now(key)
    readers = [("de", "Spalte 1"), ("es", "Columna 1")]
    for visitor, game, (language, column) in zip(visitors, games, readers, strict=True):
        reason = visitor.table(game).do("hint")["reason"]  # in English, as a program gets it
        page = page_of(open_page, site, visitor, language)
        page.goto(f"/games/{game}/")
        Table(page).settle()
        expect(page.locator(f".column[aria-label^='{column}']").first).to_be_attached()
        page.get_by_role("button", name=said(language, "Hint")).click()
        expect(page.locator("main")).to_contain_text(said(language, reason))


def every_page(ada):
    """A small site in which each page has something to show."""
    bo, cy = factories.member("Bo"), factories.guest()
    won = stories.win(stories.solo(ada))
    stories.known_daily()
    daily = stories.win_daily(ada)
    stories.win_daily(bo, seconds=400)
    following.follow(ada, bo)
    raced = racing.race_of(ada, bo, cy)
    for player, moves in (ada, 40), (bo, 20), (cy, 5):
        racing.run(raced, player, [*racing.LINE[:moves], "resign"])
    settling.settle(raced.pk)
    club = members.create(ada, "Café")
    members.join(club.invitation, bo)
    ended = evening.event_of(ada, ada, bo, club=club, rounds=1)
    evening.play_round(ended, ada, bo)
    event = evening.event_of(ada, ada, bo, cy)
    racing_now = racing.race_of(ada, bo)
    intake.tally_all()
    return [
        *("/", "/games/", "/games/new/", "/settings/", "/language/", "/nowhere/"),
        *("/how-to-play/", "/strategy/", "/watch/", "/watch/tv/", "/daily/1/", "/daily/2/"),
        *("/leaderboards/", "/leaderboards/fastest/", "/leaderboards/ratings/", "/following/"),
        *("/players/?q=b", f"/players/{ada.key}/", "/accounts/", "/accounts/delete/"),
        *("/races/new/", "/join/", "/events/", "/events/new/"),
        f"/games/{factories.game(ada, ranked=True).key}/",
        f"/games/{racing.game_of(racing_now, ada).key}/",
        *(f"/games/{game.key}/" for game in (won, daily, racing.game_of(raced, ada))),
        *(f"/games/{won.key}/{page}/" for page in ("replay", "challenge")),
        *(f"/races/{race.key}/" for race in (raced, racing.lobby_of(ada, bo))),
        *(f"/events/{each.key}/" for each in (event, ended)),
        *(f"/clubs/{club.key}/{page}" for page in ("", "members/")),
    ]


@pytest.mark.slow
@pytest.mark.parametrize("locale", ["de", "zh-CN"])
def test_no_page_is_too_wide_and_no_label_is_cut_off(site, open_page, locale):
    visitor = site.visitor().sign_up("Ada")
    member, stranger = page_of(open_page, site, visitor, locale), open_page(locale=locale)
    visits = [(member, path) for path in every_page(Player.objects.get(name="Ada"))]
    visits.append((member, f"/events/{Event.objects.latest('pk').key}/projector/"))
    visits += [(stranger, path) for path in ("/", "/accounts/signup/", "/accounts/login/")]
    faults = {}
    for page, path in visits:
        page.goto(path, wait_until="load")
        expect(page.locator("#board[aria-busy=true]")).to_have_count(0)
        for width, height in SIZES:
            page.set_viewport_size({"width": width, "height": height})
            page.evaluate(_DRAWN)
            if found := page.evaluate(_FAULTS):
                faults[path, width] = found
    assert faults == {}, str(faults)
