"""The feed in this process, with viewers that only keep what they are told."""

import asyncio
import json

from games.live.rooms.hub import hub
from games.play import timed
from games.play.clock import now_ms
from games.play.messages import state_note
from games.races import sweeps
from games.races.live import feed as feed_module
from games.races.live.feed import Feed, feeds
from games.races.models import Race
from tests.races.racing import LINE, column, game_of, lobby_of, race_of
from tests.support.factories import guest


class Viewer:
    sees_own_game = False

    def __init__(self, player):
        self.player_id = player.pk
        self.heard = asyncio.Queue()

    def say(self, text):
        self.heard.put_nowait(json.loads(text))

    async def until(self, condition):
        async with asyncio.timeout(60):
            while not condition(message := await self.heard.get()):
                pass
        return message


def watch(race, player, story):
    """Run `story(viewer)` while the player has the race open."""

    async def watching():
        async with hub.running():
            viewer, feed = Viewer(player), Feed.hold(race.pk)
            await feed.admit(viewer, race.version)
            try:
                await story(viewer)
            finally:
                feed.release(viewer)

    asyncio.run(watching())
    assert (feeds, hub.rooms) == ({}, {})


def test_a_host_who_stays_away_keeps_their_seat_and_someone_present_takes_over(site, monkeypatch):
    host, absent, present = guest(), guest(), guest()
    race = lobby_of(host, absent, present)

    async def story(viewer):
        assert feeds[race.pk].heir() is None
        monkeypatch.setattr(feed_module, "HOST_GRACE_SECONDS", 0)
        await sweeps.replace_absent_hosts()
        await viewer.until(lambda race: race["host"] == race["seat"])

    watch(race, present, story)
    assert (Race.objects.get().host, race.racers.count()) == (present, 3)


def test_a_late_broadcast_never_takes_the_track_backwards(site):
    ada, bob = guest(), guest()
    race = race_of(ada, bob)
    ada_games = [timed.load(game_of(race, ada))]
    for move in LINE[:9]:
        ada_games.append(ada_games[-1].after(move, now_ms()))
    bob_game = timed.load(game_of(race, bob)).after(LINE[0], now_ms())

    async def story(viewer):
        for game in (ada_games[9], ada_games[4], bob_game):
            hub.publish_now(state_note(game, now_ms()))
        seen = await viewer.until(lambda race: race["racers"][1]["moves"])
        assert column(seen, "moves") == [9, 1]

    watch(race, bob, story)
