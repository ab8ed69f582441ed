"""Who has a race open. Each worker tells the others about its own sockets; nothing is stored."""

import secrets
import time

from msgspec import Struct, json

from games.live.notes import Note

PRESENCE = "presence:"
REPORT_EVERY_SECONDS = 5
_FORGET_AFTER_SECONDS = 3 * REPORT_EVERY_SECONDS
_OWN_TOPIC = PRESENCE + secrets.token_hex(8)


class Report(Struct, frozen=True, gc=False, array_like=True):
    players: frozenset[int] = frozenset()
    """Those with a seat."""
    watchers: int = 0
    is_first: bool = False
    """The sender is new to the race, and wants to hear from the others."""


_decode = json.Decoder(Report).decode


class Presence:
    __slots__ = ("_others", "_own")

    def __init__(self) -> None:
        self._own = Report()
        self._others: dict[str, tuple[Report, float]] = {}

    def has(self, player_id: int) -> bool:
        return any(player_id in report.players for report in self._reports())

    @property
    def watchers(self) -> int:
        return sum(report.watchers for report in self._reports())

    def tell(self, room: str, report: Report) -> Note:
        self._own = report
        return Note(room, json.encode(report).decode(), topic=_OWN_TOPIC)

    def hear(self, note: Note) -> bool:
        """True if the sender wants an answer."""
        if note.topic == _OWN_TOPIC:
            return False
        report = _decode(note.text)
        is_stranger = note.topic not in self._others
        self._others[note.topic] = report, time.monotonic()
        return report.is_first or is_stranger

    def forget_silent_workers(self) -> None:
        since = time.monotonic() - _FORGET_AFTER_SECONDS
        self._others = {topic: last for topic, last in self._others.items() if last[1] > since}

    def _reports(self) -> list[Report]:
        return [self._own, *(report for report, _ in self._others.values())]
