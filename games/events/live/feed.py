"""One event in one worker: it reads the event again at each change, and tells its sockets."""

import asyncio
import time
from typing import Protocol

from msgspec import json

from games.events.live.snapshot import Snapshot, read_snapshot
from games.events.locks import event_room
from games.live.consumer import RECONNECT
from games.live.rooms.hub import hub
from games.live.rooms.notes import Note
from games.live.tasks import spawn
from games.live.threads import in_thread

BYTES_A_SECOND = 6000
"""For news that can wait, such as one more name in a full lobby."""
_REST_SECONDS = 0.2


class Viewer(Protocol):
    player_id: int | None

    def say(self, text: str) -> None: ...

    def close(self, code: int, reason: str = "") -> None: ...


feeds: dict[int, Feed] = {}


class Feed:
    def __init__(self, event_id: int) -> None:
        self.event_id = event_id
        self._snapshot: Snapshot | None = None
        self._wanted = -1
        """The newest version of the event that has been heard of."""
        self._loading: asyncio.Task[None] | None = None
        self._viewers: dict[Viewer, int] = {}
        """Each with the version that its first message must have reached. -1 after that."""
        self._sent: tuple[object, float] = (None, 0)
        self._timer: asyncio.TimerHandle | None = None

    @classmethod
    async def admit(cls, viewer: Viewer, event_id: int, version: int) -> None:
        """Send the event, at least as new as `version`, and from then on each change."""
        feed = feeds[event_id] = feeds.get(event_id) or cls(event_id)
        feed._viewers[viewer] = version
        await hub.join(event_room(event_id), feed)
        feed.catch_up(version)
        feed._greet()

    def release(self, viewer: Viewer) -> None:
        self._viewers.pop(viewer, None)
        if not self._viewers:
            del feeds[self.event_id]
            hub.leave(event_room(self.event_id), self)
            for pending in (self._loading, self._timer):
                if pending:
                    pending.cancel()

    def hear(self, note: Note) -> None:
        self.catch_up(note.seq)

    def catch_up(self, version: int) -> None:
        """Read the event again if it is older than `version`."""
        self._wanted = max(self._wanted, version)
        if self._is_behind() and self._viewers and not self._loading:
            self._loading = spawn(self._load())

    def _is_behind(self) -> bool:
        return not self._snapshot or self._snapshot.version < self._wanted

    async def _load(self) -> None:
        try:
            while self._is_behind():
                wanted = self._wanted
                snapshot = await in_thread(read_snapshot, self.event_id)
                if not snapshot or snapshot.version < wanted:
                    break
                self._adopt(snapshot)
                await asyncio.sleep(_REST_SECONDS)  # so that a crowd at the door shares reads
        finally:
            self._loading = None
            if self._is_behind():  # the event or the database is gone
                for viewer in list(self._viewers):
                    viewer.close(RECONNECT)

    def _adopt(self, snapshot: Snapshot) -> None:
        self._snapshot = snapshot
        stage, sent_at = self._sent
        wait = sent_at + len(snapshot.text) / BYTES_A_SECOND - time.monotonic()
        if stage != _stage(snapshot) or wait <= 0:
            self._send()
        elif not self._timer:
            self._timer = asyncio.get_running_loop().call_later(wait, self._send)
        self._greet()

    def _send(self) -> None:
        assert self._snapshot
        if self._timer:
            self._timer.cancel()
        self._timer, self._sent = None, (_stage(self._snapshot), time.monotonic())
        for viewer, awaited in list(self._viewers.items()):
            if awaited < 0:
                _tell(viewer, self._snapshot)

    def _greet(self) -> None:
        for viewer, awaited in list(self._viewers.items()):
            if self._snapshot and 0 <= awaited <= self._snapshot.version:
                self._viewers[viewer] = -1
                _tell(viewer, self._snapshot)


def _tell(viewer: Viewer, snapshot: Snapshot) -> None:
    if snapshot.admits(viewer.player_id):
        own = json.encode(snapshot.own_fields(viewer.player_id)).decode()
        viewer.say(f"{snapshot.text[:-1]},{own[1:]}")
    else:
        viewer.close(RECONNECT)  # and is then refused, in their own language


def _stage(snapshot: Snapshot) -> object:
    """What cannot wait."""
    message = snapshot.message
    return message.phase, message.round, message.rounds, snapshot.due_ms
