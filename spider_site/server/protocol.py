"""Daphne's socket protocol with bounded memory and a shorter way out.

It uses private parts of Daphne, Autobahn and Twisted, and works on plain TCP only.
"""

from struct import pack
from typing import Any

from daphne.ws_protocol import WebSocketProtocol

MOST_BYTES_UNREAD = 2**20
MOST_FRAMES_WAITING = 512
_TEXT_FRAME = 0x81


class BoundedProtocol(WebSocketProtocol):  # type: ignore[misc]
    """Daphne has no back-pressure in either direction, so a client that falls behind is cut off."""

    def dataReceived(self, data: bytes) -> None:  # noqa: N802
        self._dataReceived(data)  # the public method builds a debug message for each read

    def onMessage(self, payload: bytes, binary: bool) -> None:  # noqa: N802
        if self.application_queue.qsize() >= MOST_FRAMES_WAITING:
            self.dropConnection(abort=True)
        else:
            super().onMessage(payload, binary)

    def handle_reply(self, message: dict[str, Any]) -> None:
        if message["type"] == "websocket.send":
            self._write(message["text"].encode())
        elif self.state == self.STATE_OPEN and message["type"] == "websocket.close":
            self.sendClose(message["code"], message["reason"])  # Daphne would drop the reason
        else:
            super().handle_reply(message)

    def _write(self, data: bytes) -> None:
        """Write to the socket now. Twisted would first wait to hear that it is writable."""
        if self.state != self.STATE_OPEN:
            return
        transport = self.transport
        frame = _header(len(data)) + data
        unread = len(transport.dataBuffer) - transport.offset + transport._tempDataLen
        sent = 0 if unread else transport.writeSomeData(frame)
        if unread > MOST_BYTES_UNREAD or not isinstance(sent, int):  # errors are returned
            self.dropConnection(abort=True)
        elif sent < len(frame):
            transport.write(frame[sent:])


def _header(length: int) -> bytes:
    if length < 126:
        return pack("!BB", _TEXT_FRAME, length)
    if length < 2**16:
        return pack("!BBH", _TEXT_FRAME, 126, length)
    return pack("!BBQ", _TEXT_FRAME, 127, length)
