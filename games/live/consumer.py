"""The base of every socket: it checks the origin, holds the limits and dispatches cheaply.

Channels' own dispatch makes a task and a thread hop for each message, which halves the move rate.
"""

import asyncio
import logging
from collections import Counter
from contextvars import copy_context
from typing import Any, Literal

from channels.consumer import AsyncConsumer
from django.conf import settings
from django.db import InterfaceError, OperationalError
from django.http import HttpRequest, parse_cookie
from django.http.request import split_domain_port, validate_host
from django.urls import path
from django.utils import translation
from django.utils.translation import gettext as _
from msgspec import Struct, json

from games.live import metrics
from games.live.address import client_address
from games.live.outbox import SHORTCUT, Outbox
from games.live.refusal import Forbidden, NotFound, Refusal, TooFast
from games.live.requests import PONG, decode, id_of, named
from games.live.rooms.hub import hub
from games.live.rooms.notes import Note
from games.live.sweeps import every
from games.live.tasks import spawn
from games.live.throttle import Bucket

logger = logging.getLogger(__name__)

RECONNECT = 4000
SIGNED_OUT = 4401
FORBIDDEN = 4403
OVER_LIMIT = 4429

MESSAGES_A_SECOND = 50
MESSAGE_BURST = 1000
SOCKETS_AN_ADDRESS = 1000
_ADDRESS_SHARES = 4
"""All the sockets of an address that have no player may do as much as so many players."""
MOST_FRAMES_WAITING = 512
_REFUSALS_TOLERATED = 200
_DRAIN_SECONDS = 10

open_sockets: set[Consumer] = set()
_taken: Counter[str] = Counter()
_buckets: dict[str, Bucket] = {}
metrics.SOCKETS.set_function(open_sockets.__len__)


class _Ping(Struct):
    do: Literal["ping"]


_PINGS = json.Decoder(_Ping)


class Consumer(AsyncConsumer):
    """A subclass fills in `opened`, and as it needs, `received`, `heard` and `closed`.

    Messages are handled one at a time. A `Refusal` from `opened` closes the socket, and one from
    `received` is answered with a `rejected` message.
    """

    channel_layer_alias = None  # type: ignore[assignment]
    _closing: tuple[int, str] | None = None
    _working = False
    _inbox: tuple[str | None, ...] = ()
    _idle: asyncio.Event | None = None
    _bucket: Bucket | None = None
    _rooms: tuple[str, ...] = ()
    _reconnect_rooms: tuple[str, ...] = ()
    _places: tuple[str, ...] = ()

    @classmethod
    def route(cls, pattern: str) -> Any:
        """For an app's list of `sockets`. The pattern's names are passed to `opened`."""
        return path(pattern, cls.as_asgi())  # type: ignore[arg-type]

    async def opened(self, **route: Any) -> None:
        raise NotFound(_("There is no such socket."))

    async def received(self, text: str) -> None:
        """Nothing but a ping is expected by default."""
        decode(_PINGS, text)
        self.say(named(PONG, id_of(text)))

    def hurry(self, text: str) -> bool:
        """May begin on a message at once, which costs no task and speaks no language.

        False leaves it to `received`. After True, `done` or `take_slowly` must follow, later.
        """
        return False

    def take_slowly(self, text: str | None) -> None:
        spawn(self._work_on(text), self._context)

    def done(self) -> None:
        """The message in hand is answered."""
        self._working = False
        if self._inbox and not self._closing:
            text, self._inbox = self._inbox[0], self._inbox[1:]
            self._take(text)
        elif self._closing or self._idle:
            self._close_if_asked()
            if self._idle:
                self._idle.set()

    def heard(self, note: Note) -> None:
        self.say(note.text)

    async def closed(self) -> None:
        """Runs however the socket ended, even if `opened` did not finish."""

    def rejection(self, refusal: Refusal) -> str:
        answer = {"type": "rejected", "code": refusal.code, "message": refusal.message}
        return json.encode(answer).decode()

    def say(self, text: str) -> None:
        """Never waits or raises. A client that falls too far behind is cut off."""
        self._outbox.put(text)

    def close(self, code: int, reason: str = "") -> None:
        """Stop reading. An answer that is being worked on still goes out first."""
        self._closing = self._closing or (code, reason)
        self._close_if_asked()

    async def join(self, room: str) -> None:
        self._rooms += (room,)
        await hub.join(room, self)

    async def reconnect_on(self, room: str) -> None:
        """Any note to this room makes the client reconnect, so that its rights are checked anew."""
        self._reconnect_rooms += (room,)
        await self.join(room)

    def take_place(self, who: str, most: int, shares: int = 1) -> None:
        """Count this socket among those of `who` in this worker, and from now on its messages."""
        if not settings.RATE_LIMITS:
            return
        if _taken[who] >= most:
            raise TooFast(_("Too many connections are open. Close some tabs."))
        _taken[who] += 1
        self._places += (who,)
        fresh = Bucket(shares * MESSAGES_A_SECOND, shares * MESSAGE_BURST)
        self._bucket = _buckets.setdefault(who, fresh)

    def spend(self, messages: int = 1) -> None:
        """Count work that costs as much as so many messages. Raises `TooFast`."""
        if self._bucket and not self._bucket.take(messages):
            if self._bucket.tokens < -_REFUSALS_TOLERATED:
                self.close(OVER_LIMIT, "Too many messages.")
            raise TooFast(_("That is too much at once. Wait a moment."))

    def asks_for(self, word: str) -> bool:
        """Whether the word stands in the query string, as in `?audience&race`."""
        return word.encode() in self.scope["query_string"].split(b"&")

    def header(self, name: bytes) -> str:
        values = (value for key, value in self.scope["headers"] if key == name)
        return next(values, b"").decode("latin-1")

    def hear(self, note: Note) -> None:
        if note.room in self._reconnect_rooms:
            self.close(RECONNECT)
        elif not self._closing:
            self.heard(note)

    async def __call__(self, scope: Any, receive: Any, send: Any) -> None:
        self.scope, self._outbox = scope, Outbox(scope, send)
        await receive()
        if not self._is_from_this_site():
            await send({"type": "websocket.close"})
            return
        await send({"type": "websocket.accept"})  # a refused handshake could carry no code
        open_sockets.add(self)
        try:
            await self._open()
            await self._read(receive)
        except (OperationalError, InterfaceError) as error:
            self._close_for_database(error)
        finally:
            try:
                await self.closed()
            finally:
                self._release()
                await self._outbox.flush()

    def _release(self) -> None:
        self._closing = self._closing or (RECONNECT, "")
        open_sockets.discard(self)
        for room in self._rooms:
            hub.leave(room, self)
        for who in self._places:
            _taken[who] -= 1
            if not _taken[who]:
                del _taken[who]

    def _close_if_asked(self) -> None:
        if self._closing and not self._working:
            self._outbox.shut(*self._closing)

    def _is_from_this_site(self) -> bool:
        """Browsers always send Origin. A program that sends none is riding on nobody's cookie."""
        host, origin = self.header(b"host").lower(), self.header(b"origin").lower()
        known = validate_host(split_domain_port(host)[0], settings.ALLOWED_HOSTS)
        return known and origin in ("", f"http://{host}", f"https://{host}")

    def _visitors_language(self) -> str:
        request = HttpRequest()
        request.COOKIES = parse_cookie(self.header(b"cookie"))
        request.META["HTTP_ACCEPT_LANGUAGE"] = self.header(b"accept-language")
        return translation.get_language_from_request(request)

    async def _open(self) -> None:
        peer = (self.scope.get("client") or [""])[0]
        self.address = client_address(peer, self.header(b"x-forwarded-for"))
        self.language = self._visitors_language()
        translation.activate(self.language)  # for this task, and those that it starts
        try:
            self.take_place(self.address, SOCKETS_AN_ADDRESS, _ADDRESS_SHARES)
            await self.opened(**self.scope["url_route"]["kwargs"])
        except (Forbidden, NotFound) as refusal:
            self.close(FORBIDDEN, refusal.message)
        except Refusal as refusal:
            self.close(OVER_LIMIT, refusal.message)

    async def _read(self, receive: Any) -> None:
        self._context = copy_context()
        extensions: Any = self.scope.get("extensions") or {}
        listen = extensions.get(SHORTCUT, {}).get("listen")
        if listen:
            listen(self._take)
        while not self._closing and (event := await receive())["type"] == "websocket.receive":
            self._take(event.get("text"))
        if self._working:  # what came before the end is still carried out
            self._idle = asyncio.Event()
            await self._idle.wait()

    def _take(self, text: str | None) -> None:
        if self._closing:
            return
        if not self._working:
            self._working = True
            if text is None or not self.hurry(text):
                self.take_slowly(text)
        elif len(self._inbox) < MOST_FRAMES_WAITING:
            self._inbox += (text,)
        else:
            self.close(OVER_LIMIT, "Too many messages.")

    async def _work_on(self, text: str | None) -> None:
        try:
            self.spend()
            if text is None:
                raise Refusal("Send JSON in a text frame.")
            await self.received(text)
        except Refusal as refusal:
            metrics.REJECTIONS.labels(refusal.code).inc()
            self.say(named(self.rejection(refusal), id_of(text)))
        except (OperationalError, InterfaceError) as error:
            self._close_for_database(error)
        except Exception:
            self.close(RECONNECT)
            raise
        finally:
            self.done()

    def _close_for_database(self, error: Exception) -> None:
        logger.warning("Closing a socket while the database is away: %s", error)
        self.close(RECONNECT, "The database is away.")


@every(seconds=30)
async def forget_rested_buckets() -> None:
    """Until then a bucket outlives its sockets, so that reconnecting does not refill it."""
    for who in [who for who, each in _buckets.items() if who not in _taken and each.is_full()]:
        del _buckets[who]


async def drain() -> None:
    """Before a shutdown: answer what is in hand, then tell every client to reconnect."""
    for _turn in range(_DRAIN_SECONDS * 20):
        for consumer in list(open_sockets):
            consumer.close(RECONNECT, "The server is restarting.")
        await asyncio.sleep(0.05)
        if not open_sockets:
            return
