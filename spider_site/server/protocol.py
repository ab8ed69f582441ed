"""Daphne's socket protocol with bounded memory and a shorter way out.

It uses private parts of Daphne, Autobahn and Twisted, and works on plain TCP only.
"""

import logging
from struct import pack
from typing import Any

from daphne.ws_protocol import WebSocketProtocol

logger = logging.getLogger(__name__)

MOST_BYTES_UNREAD = 2**20
MOST_FRAMES_WAITING = 512
_TEXT_FRAME = 0x81
_PONG_FRAME = 0x8A


class BoundedProtocol(WebSocketProtocol):  # type: ignore[misc]
    """Daphne has no back-pressure in either direction, so a client that falls behind is cut off."""

    def dataReceived(self, data: bytes) -> None:  # noqa: N802
        self._dataReceived(data)  # the public method builds a debug message for each read

    def onMessage(self, payload: bytes, binary: bool) -> None:  # noqa: N802
        if self.application_queue.qsize() >= MOST_FRAMES_WAITING:
            self._cut_off("floods")
        else:
            super().onMessage(payload, binary)

    def onPing(self, payload: bytes) -> None:  # noqa: N802
        self._write(_PONG_FRAME, payload)

    def handle_reply(self, message: dict[str, Any]) -> None:
        if message["type"] == "websocket.send":
            self._write(_TEXT_FRAME, message["text"].encode())
        elif self.state == self.STATE_OPEN and message["type"] == "websocket.close":
            self.sendClose(message["code"], message["reason"])  # Daphne would drop the reason
        else:
            super().handle_reply(message)

    def _write(self, kind: int, data: bytes) -> None:
        """Write to the socket now. Twisted would first wait to hear that it is writable."""
        if self.state != self.STATE_OPEN:
            return
        transport = self.transport
        frame = _header(kind, len(data)) + data
        unread = len(transport.dataBuffer) - transport.offset + transport._tempDataLen
        sent = 0 if unread else transport.writeSomeData(frame)
        if unread > MOST_BYTES_UNREAD:
            self._cut_off("does not read")
        elif not isinstance(sent, int):  # Twisted returns the error of a lost connection
            self.dropConnection(abort=True)
        elif sent < len(frame):
            transport.write(frame[sent:])

    def _cut_off(self, cause: str) -> None:
        if self.state != self.STATE_CLOSED:
            logger.warning("Cut off %s, which %s.", self.client_addr[0], cause)
            self.dropConnection(abort=True)


def _header(kind: int, length: int) -> bytes:
    if length < 126:
        return pack("!BB", kind, length)
    if length < 2**16:
        return pack("!BBH", kind, 126, length)
    return pack("!BBQ", kind, 127, length)
