"""Daphne's socket protocol, with bounded memory and a shorter way in and out.

It uses private parts of Daphne, Autobahn and Twisted, and works on plain TCP only.
"""

import asyncio
import logging
import random
import time
from collections.abc import Callable
from struct import pack
from typing import Any

from daphne.server import Server
from daphne.ws_protocol import WebSocketProtocol

from games.live.consumer import MOST_FRAMES_WAITING
from games.live.outbox import MOST_UNREAD, SHORTCUT

logger = logging.getLogger(__name__)

_TEXT_FRAME = 0x81
_PONG_FRAME = 0x8A
_MASKED = 0x80
_SHORT = 126
"""A shorter payload has its length in the frame's second byte."""


class WritingServer(Server):  # type: ignore[misc]
    """Offers sockets the shortcut for frames."""

    def create_application(self, protocol: Any, scope: dict[str, Any]) -> Any:
        if scope["type"] == "websocket":
            shortcut = {"write": protocol.write_text, "listen": protocol.listen}
            scope["extensions"] = {SHORTCUT: shortcut}
        return super().create_application(protocol, scope)


class BoundedProtocol(WebSocketProtocol):  # type: ignore[misc]
    """Daphne has no back-pressure in either direction, so a client that falls behind is cut off."""

    __hash__ = object.__hash__  # Daphne's own is in Python, and runs twice for each message
    _listener: Callable[[str], None] | None = None

    @classmethod
    def install(cls, factory: Any) -> None:
        factory.protocol = cls
        factory.failByDrop = False  # a frame that is too large gets close code 1009
        # Autobahn would copy, and pretty-print, its forty options for each connection.
        for option in WebSocketProtocol.CONFIG_ATTRS:
            value = getattr(factory, option)
            setattr(cls, option, staticmethod(value) if callable(value) else value)
        cls.CONFIG_ATTRS = ()

    def onOpen(self) -> None:  # noqa: N802
        super().onOpen()
        # Sockets that opened together would all be pinged in one go, which stalls every answer.
        self.last_ping = time.time() - random.uniform(0, self.server.ping_interval)
        # Let go of the HTTP request that was upgraded, which forms a cycle with its channel.
        self.transport.producer.requests.clear()
        self.transport.unregisterProducer()
        self.http_headers.clear()
        asyncio.get_running_loop().add_reader(self.transport.fileno(), self._read)

    def listen(self, listener: Callable[[str], None] | None) -> None:
        self._listener = listener

    def onMessage(self, payload: bytes, binary: bool) -> None:  # noqa: N802
        self.last_ping = time.time()
        waiting = self.application_queue.qsize()
        if waiting >= MOST_FRAMES_WAITING:
            self._cut_off("floods")
        elif self._listener and not (binary or waiting):
            self._listener(payload.decode())
        else:
            content = {"bytes": payload} if binary else {"text": payload.decode()}
            self.application_queue.put_nowait({"type": "websocket.receive"} | content)

    def onPing(self, payload: bytes) -> None:  # noqa: N802
        self._write(_PONG_FRAME, payload)

    def write_text(self, text: str) -> None:
        self._write(_TEXT_FRAME, text.encode())

    def _read(self) -> None:
        """Take in a move without Twisted's log contexts and Autobahn's state machine."""
        try:
            data = self.transport.socket.recv(8192)
        except BlockingIOError:
            return
        except OSError:
            data = b""
        between_messages = not (self.data or self.current_frame or self.inside_message)
        if not data:
            self.dropConnection(abort=True)
        elif between_messages and self.state == self.STATE_OPEN and (text := _short_text(data)):
            self.onMessage(text, False)
        else:
            self._dataReceived(data)

    def _write(self, kind: int, data: bytes) -> None:
        """Write to the socket now. Twisted would first wait to hear that it is writable."""
        if self.state != self.STATE_OPEN:
            return
        transport = self.transport
        frame = _header(kind, len(data)) + data
        unread = len(transport.dataBuffer) - transport.offset + transport._tempDataLen
        if unread > MOST_UNREAD:
            self._cut_off("does not read")
            return
        try:
            sent = 0 if unread else transport.socket.send(frame)
        except OSError:  # full or broken: Twisted knows what to do about both
            sent = 0
        if sent < len(frame):
            transport.write(frame[sent:])

    def _cut_off(self, cause: str) -> None:
        if self.state != self.STATE_CLOSED:
            logger.warning("Cut off %s, which %s.", self.client_addr[0], cause)
            self.dropConnection(abort=True)


def _short_text(data: bytes) -> bytes | None:
    """The payload, if the data is exactly one short frame of ASCII text, as every action is."""
    length = len(data) - 6
    if not (0 < length < _SHORT and data[0] == _TEXT_FRAME and data[1] == _MASKED | length):
        return None
    mask = (data[2:6] * 32)[:length]
    text = (int.from_bytes(data[6:]) ^ int.from_bytes(mask)).to_bytes(length)
    return text if text.isascii() else None


def _header(kind: int, length: int) -> bytes:
    if length < _SHORT:
        return pack("!BB", kind, length)
    if length < 2**16:
        return pack("!BBH", kind, 126, length)
    return pack("!BBQ", kind, 127, length)
