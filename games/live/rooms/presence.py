"""Who is where, across workers. Each tells the others about its own sockets; nothing is stored."""

import secrets
import time
from collections import Counter
from collections.abc import Callable

from games.live.rooms.hub import hub
from games.live.rooms.notes import Note
from games.live.sweeps import every

_REPORT_EVERY_SECONDS = 3
_FORGET_AFTER_SECONDS = 3 * _REPORT_EVERY_SECONDS
"""So that the sockets of a worker that died do not stay in the counts."""

_WORKER = secrets.token_hex(8)
_open: set[Presence] = set()


class Presence:
    """Counts the sockets in one place by a number, such as the id of their player."""

    __slots__ = ("_on_change", "_others", "_own", "_room", "counts")

    def __init__(self, place: str, on_change: Callable[[], None] | None = None) -> None:
        """`on_change` is called with the hub's next tick, so a crowd that comes causes one call."""
        self._room = f"presence:{place}"
        self._on_change = on_change
        self._own: Counter[int] = Counter()
        self._others: dict[str, tuple[Counter[int], float]] = {}
        self.counts = self._own
        """On all workers. It holds no zeros."""

    async def open(self) -> None:
        if self not in _open:
            _open.add(self)
            await hub.join(self._room, self)
            self._report()

    def close(self) -> None:
        _open.discard(self)
        hub.leave(self._room, self)

    def enter(self, number: int) -> None:
        self._own[number] += 1
        self._recount()
        self._report()

    def leave(self, number: int) -> None:
        self._own[number] -= 1
        if not self._own[number]:
            del self._own[number]
        self._recount()
        self._report()

    def hear(self, note: Note) -> None:
        if note.topic != _WORKER:
            knows_nobody, counts = note.facts
            if knows_nobody or note.topic not in self._others:
                self._report()
            self._others[note.topic] = Counter(counts), time.monotonic()
            self._recount()
        if self._on_change:
            self._on_change()

    def keep_up(self) -> None:
        since = time.monotonic() - _FORGET_AFTER_SECONDS
        self._others = {name: told for name, told in self._others.items() if told[1] > since}
        self._recount()
        self._report()

    def _recount(self) -> None:
        self.counts = sum((counts for counts, _ in self._others.values()), self._own)

    def _report(self) -> None:
        hub.publish(Note(self._room, topic=_WORKER, facts=(not self._others, self._own)))


@every(seconds=_REPORT_EVERY_SECONDS)
async def report_presence() -> None:
    if hub.relay:
        for presence in _open:
            presence.keep_up()
