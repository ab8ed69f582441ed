"""Refuses a large request while it arrives. Daphne would hold it all before Django could."""

from typing import Any

from daphne.http_protocol import HTTPFactory, WebRequest
from django.conf import settings

_REFUSAL = (
    "HTTP/1.1 413 Content Too Large\r\nContent-Type: text/plain\r\nConnection: close\r\n\r\n"
    "That is too much text. The limit is {} KB.\n"
)


class BoundedRequest(WebRequest):  # type: ignore[misc]
    _received = 0

    def handleContentChunk(self, data: bytes) -> None:  # noqa: N802
        self._received += len(data)
        if not self._is_too_large():
            super().handleContentChunk(data)
        elif not self.channel.transport.disconnecting:
            limit = settings.DATA_UPLOAD_MAX_MEMORY_SIZE // 1024
            self.channel.transport.write(_REFUSAL.format(limit).encode())
            self.channel.transport.loseConnection()

    def requestReceived(self, *request_line: bytes) -> None:  # noqa: N802
        if not self._is_too_large():
            super().requestReceived(*request_line)

    def _is_too_large(self) -> bool:
        return bool(self._received > settings.DATA_UPLOAD_MAX_MEMORY_SIZE)


class BoundedHTTPFactory(HTTPFactory):  # type: ignore[misc]
    def buildProtocol(self, address: object) -> Any:  # noqa: N802
        protocol = super().buildProtocol(address)
        protocol.requestFactory = BoundedRequest
        return protocol
