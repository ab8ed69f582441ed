"""One race in one worker: it hears the racers' games and tells the race's sockets.

A move costs the feed one encode, however many are listening, and no query. In a large field each
racer is sent other lanes, so there the news goes out twice a second.
"""

import asyncio
import time
from bisect import bisect_right
from typing import Protocol

from games.live.consumer import RECONNECT
from games.live.rooms.hub import TICK_SECONDS, hub
from games.live.rooms.notes import Note
from games.live.rooms.presence import Presence
from games.live.tasks import spawn
from games.play.clock import now_ms
from games.play.messages import clock_of, game_room, numbers_of
from games.races.live.moment import Moment
from games.races.live.roster import LiveRacer, Roster, read_mark, read_roster
from games.races.locks import race_room, unknown_race
from games.races.timeline import Mark

REACTION = "reaction:"
HOST_GRACE_SECONDS = 30
LARGE_TICK_SECONDS = 0.5


class Viewer(Protocol):
    player_id: int | None
    sees_own_game: bool

    def say(self, text: str) -> None: ...

    def close(self, code: int, reason: str = "") -> None: ...


feeds: dict[int, Feed] = {}
_changed: dict[Feed, LiveRacer | None] = {}
"""Each with the racer, if any, to whom the change is no news."""


class Feed:
    __slots__ = (
        "_games", "_host_seen", "_loading", "_pacer", "_presence", "_room", "_shown", "_timer",
        "_users", "_viewers", "_wanted", "_watchers", "race_id", "roster",
    )  # fmt: skip

    def __init__(self, race_id: int) -> None:
        self.race_id = race_id
        self.roster = Roster()
        self._room = race_room(race_id)
        self._wanted = 0
        """The newest version of the race that has been heard of."""
        self._loading: asyncio.Task[None] | None = None
        self._users = 0
        self._viewers: dict[Viewer, LiveRacer | None] = {}
        """Each with their own racer."""
        self._games: dict[str, LiveRacer] = {}
        self._presence = Presence(self._room, self._follow_presence)
        """By player, with 0 for visitors who are none."""
        self._watchers = 0
        self._shown: object = None
        self._host_seen = time.monotonic()
        self._timer: asyncio.TimerHandle | None = None
        self._pacer: asyncio.TimerHandle | None = None

    @classmethod
    def hold(cls, race_id: int) -> Feed:
        """The race's feed, which lives until every holder has called `release`."""
        feed = feeds[race_id] = feeds.get(race_id) or cls(race_id)
        feed._users += 1
        return feed

    async def admit(self, viewer: Viewer, version: int) -> None:
        """Send the race, at least as new as `version`, and from then on each change."""
        if loading := self.catch_up(version):
            await asyncio.shield(loading)
        if self.roster.version < version:
            raise unknown_race()
        self._viewers[viewer] = own = self.roster.racer_of(viewer.player_id)
        self._presence.enter(viewer.player_id or 0)
        self._count_heads()
        viewer.say(Moment(self.roster, self._watchers).text_for(own))

    def release(self, viewer: Viewer) -> None:
        if viewer in self._viewers:
            del self._viewers[viewer]
            self._presence.leave(viewer.player_id or 0)
        self._users -= 1
        if not self._users:
            del feeds[self.race_id]
            self._presence.close()
            for pending in (self._loading, self._timer, self._pacer):
                if pending:
                    pending.cancel()
            for room in (self._room, *self._games):
                hub.leave(room, self)

    def catch_up(self, version: int) -> asyncio.Task[None] | None:
        """Read the race again if it is older than `version`. Gives the reading, if one is on."""
        self._wanted = max(self._wanted, version)
        if self._wanted > self.roster.version and not self._loading:
            self._loading = spawn(self._load())
        return self._loading

    def heir(self) -> int | None:
        """The player who should take over a lobby whose host has been away for too long."""
        host_id = self.roster.host_id
        if self.roster.starts_ms or (host_id and host_id in self._presence.counts):
            self._host_seen = time.monotonic()
        if time.monotonic() - self._host_seen < HOST_GRACE_SECONDS:
            return None
        return next((racer.player_id for racer in self.roster.racers if racer.view.online), None)

    def hear(self, note: Note) -> None:
        if racer := self._games.get(note.room):
            before, mark = racer.mark, Mark(clock_of(note).ms, note.seq, *numbers_of(note))
            if racer.advance(mark):
                # Most moves change nothing but their count, which the mover has in their state.
                is_plain = before.moves and _standing(before) == _standing(racer.mark)
                self._send_in_turn(racer if is_plain else None)
        elif note.topic.startswith(REACTION):
            moment, seat = Moment(self.roster, self._watchers), int(note.topic[len(REACTION) :])
            for viewer, own in list(self._viewers.items()):
                if moment.shows(own, seat):
                    viewer.say(note.text)
        else:
            self.catch_up(note.seq)

    def send(self, spared: LiveRacer | None = None) -> None:
        if self._pacer:
            self._pacer.cancel()
        self._shown, self._pacer = self._heads(), None
        moment = Moment(self.roster, self._watchers)
        for viewer, own in list(self._viewers.items()):
            if not (spared and own is spared and viewer.sees_own_game):
                viewer.say(moment.text_for(own))

    async def _load(self) -> None:
        try:
            await hub.join(self._room, self)
            await self._presence.open()
            while self._wanted > self.roster.version:
                if not (roster := await read_roster(self.race_id)):
                    break
                await self._follow_games(roster)
                self._adopt(roster)
        finally:
            self._loading = None
            if self._wanted > self.roster.version:  # the race or the database is gone
                for viewer in list(self._viewers):
                    viewer.close(RECONNECT)

    async def _follow_games(self, roster: Roster) -> None:
        """Join each game's room, and only then read where it stands."""
        unread = {
            racer.game_id: racer
            for racer in roster.racers
            if racer.game_id and (roster.ended or game_room(racer.game_id) not in self._games)
        }
        if not roster.ended:
            for game_id, racer in unread.items():
                self._games[game_room(game_id)] = racer
                await hub.join(game_room(game_id), self)
        marks = await asyncio.gather(*map(read_mark, unread))
        for racer, mark in zip(unread.values(), marks, strict=True):
            racer.advance(mark or Mark())

    def _adopt(self, roster: Roster) -> None:
        for racer in roster.racers:
            if racer.game_id and (heard := self._games.get(room := game_room(racer.game_id))):
                racer.reached_ms = max(racer.reached_ms, heard.reached_ms, key=len)
                racer.advance(heard.mark)
                self._games[room] = racer
        if roster.host_id != self.roster.host_id:
            self._host_seen = time.monotonic()
        self.roster = roster
        self._viewers = {viewer: roster.racer_of(viewer.player_id) for viewer in self._viewers}
        self._count_heads()
        self._follow_clock()

    def _follow_clock(self) -> None:
        """Send the race now, and again at the start and at each move of a recording."""
        if self._timer:
            self._timer.cancel()
        self._send_soon()
        roster = self.roster
        if roster.starts_ms is None or roster.ended:
            return
        clock_ms = now_ms() - roster.starts_ms
        due = [0] if clock_ms < 0 else []
        for racer in roster.racers:
            past = bisect_right(racer.recorded, clock_ms, key=lambda mark: mark.ms)
            if past:
                racer.advance(racer.recorded[past - 1])
            due += [mark.ms for mark in racer.recorded[past : past + 1]]
        if due:
            wait = max((min(due) - clock_ms) / 1000, 0.001 if clock_ms < 0 else TICK_SECONDS)
            self._timer = asyncio.get_running_loop().call_later(wait, self._follow_clock)

    def _send_soon(self, spared: LiveRacer | None = None) -> None:
        """As soon as the hub has delivered its batch, so that it adds no second wait."""
        if self._viewers:
            if not _changed:
                asyncio.get_running_loop().call_soon(_send_changes)
            _changed[self] = spared if _changed.get(self, spared) is spared else None

    def _send_in_turn(self, spared: LiveRacer | None = None) -> None:
        if not self.roster.is_large:
            self._send_soon(spared)
        elif not self._pacer:
            self._pacer = asyncio.get_running_loop().call_later(LARGE_TICK_SECONDS, self.send)

    def _follow_presence(self) -> None:
        if self._count_heads() != self._shown:
            self._send_in_turn()

    def _count_heads(self) -> object:
        counts, racers = self._presence.counts, self.roster.racers
        seated = {racer.player_id for racer in racers}
        self._watchers = sum(
            count for player_id, count in counts.items() if player_id not in seated
        )
        for racer in racers:
            racer.view.online = not racer.player_id or racer.player_id in counts
        return self._heads()

    def _heads(self) -> object:
        return self._watchers, [racer.view.online for racer in self.roster.racers]


def _standing(mark: Mark) -> object:
    return mark.status, mark.progress, mark.runs


def _send_changes() -> None:
    changed = list(_changed.items())
    _changed.clear()
    for feed, spared in changed:
        feed.send(spared)
