"""A long response, made piece by piece while other pages get their turns."""

import zlib
from collections.abc import AsyncIterator, Iterator

from asgiref.sync import sync_to_async
from django.http import HttpRequest, StreamingHttpResponse

from games.live.address import visitor_of
from games.live.turns import taking_turn


def streamed(request: HttpRequest, pieces: Iterator[bytes], kind: str) -> StreamingHttpResponse:
    headers = {}
    # GZipMiddleware would work on the event loop, and make each piece a file of its own.
    if "gzip" in request.headers.get("Accept-Encoding", ""):
        pieces, headers = _compressed(pieces), {"Content-Encoding": "gzip"}

    @sync_to_async
    def next_piece() -> bytes | None:
        with taking_turn(visitor_of(request)):
            return next(pieces, None)

    async def content() -> AsyncIterator[bytes]:
        while (piece := await next_piece()) is not None:
            yield piece

    return StreamingHttpResponse(content(), kind, headers=headers)


def _compressed(pieces: Iterator[bytes]) -> Iterator[bytes]:
    gzip = zlib.compressobj(level=1, wbits=31)
    yield from map(gzip.compress, pieces)
    yield gzip.flush()
