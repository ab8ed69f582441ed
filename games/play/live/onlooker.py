"""One socket's picture of a game, kept up from what the game's room hears."""

from collections.abc import Callable

from games.live.rooms.notes import Note
from games.play.clock import Clock, now_ms
from games.play.messages import clock_of, with_clock


class Onlooker:
    """Notes may come late or twice. Neither the table nor the clock ever goes back."""

    __slots__ = ("_heard", "_say", "clock", "seq")

    def __init__(self, first: Note, say: Callable[[str], None]) -> None:
        self._say = say
        self._heard = first.text
        self.seq = first.seq
        self.clock = clock_of(first)

    def hear(self, note: Note) -> None:
        is_new = note.seq > self.seq
        if is_new:
            self.seq, self._heard = note.seq, note.text
        elif not note.topic:
            return
        before, clock = self.clock, clock_of(note)
        self._take(clock)
        if is_new and self.clock == clock:
            self._say(note.text)
        elif is_new or self.clock.state != before.state:
            self._say(self.state())

    def state(self) -> str:
        """The state message as things stand."""
        return with_clock(self._heard, self.clock, now_ms())

    def _take(self, clock: Clock) -> None:
        self.clock = self.clock.or_later(clock)
