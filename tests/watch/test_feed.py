"""The feed behind the watch socket, with no sweep running to refresh it."""

import asyncio
import json

import pytest
from django.utils.translation import get_language

from games.accounts.preferences import Preferences
from games.accounts.services import save_preferences
from games.live.rooms.hub import hub
from games.live.threads import in_thread
from games.watch import listing
from games.watch.feed import Feed
from tests.cards import won_game
from tests.support import factories

pytestmark = pytest.mark.django_db(transaction=True)


class Page(asyncio.Queue):
    language = "en"

    def say(self, text):
        self.put_nowait([table["game"] for table in json.loads(text)["tables"]])


def game_in_play():
    return factories.play(factories.game(), won_game()["moves"][:3])


async def test_a_player_who_turns_watching_off_goes_without_waiting_for_a_refresh():
    game, page = await in_thread(game_in_play), Page()
    async with hub.running(), asyncio.timeout(60):
        feed = Feed()
        await feed.add(page)
        assert await page.get() == [game.key]
        await in_thread(lambda: save_preferences(game.player, Preferences(watchable=False)))
        assert await page.get() == []


async def test_many_pages_share_one_listing_and_none_need_none(monkeypatch):
    reads, read = [], listing.read
    monkeypatch.setattr(listing, "read", lambda earlier: reads.append(1) or read(earlier))
    game, feed, pages = await in_thread(game_in_play), Feed(), [Page() for _ in range(50)]
    await asyncio.gather(*map(feed.add, pages))
    await feed.refresh()
    assert [page.get_nowait() for page in pages] == [[game.key]] * 50
    assert all(page.empty() for page in pages)
    for page in pages:
        feed.remove(page)
    await feed.refresh()
    assert len(reads) == 2


class Reader(asyncio.Queue):
    say = asyncio.Queue.put_nowait

    def __init__(self, language="en"):
        super().__init__()
        self.language = language


async def test_a_replay_goes_as_soon_as_its_player_turns_watching_off():
    game, page = await in_thread(lambda: factories.win(factories.game())), Reader()
    async with hub.running(), asyncio.timeout(60):
        await Feed().add(page)
        assert game.key in await page.get()
        await in_thread(lambda: save_preferences(game.player, Preferences(watchable=False)))
        assert game.key not in await page.get()


async def test_each_page_gets_the_lists_in_its_own_language(monkeypatch):
    monkeypatch.setattr("games.watch.feed.render_to_string", lambda *_: get_language())
    feed, pages = Feed(), [Reader("de"), Reader("fr"), Reader("de")]
    for page in pages:
        await feed.add(page)
    assert [json.loads(page.get_nowait())["html"] for page in pages] == ["de", "fr", "de"]
    assert all(page.empty() for page in pages)
