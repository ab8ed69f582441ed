"""One worker: Daphne on uvloop, with limits and a clean shutdown."""

import asyncio
import gc
import logging
import multiprocessing
import signal
import socket
import sys
from typing import Any

from django.conf import settings
from prometheus_client import start_http_server
from twisted.internet import asyncioreactor

from spider_site.cli import set_up
from spider_site.server.listening import is_loopback

logger = logging.getLogger(__name__)

MOST_FRAME_BYTES = 4096
_HANDSHAKE_SECONDS = 30
_PING_SECONDS = 50  # many proxies close a line that is quiet for 60


def run(host: str, listener: socket.socket, metrics: tuple[str, int] | None) -> None:
    """Serve until SIGTERM or SIGINT."""
    set_up()
    if not (is_loopback(listener) or settings.PUBLIC_URL):
        settings.ALLOWED_HOSTS = ["*"]  # friends on a LAN use whatever name the machine has there
    elif not settings.PUBLIC_URL:
        settings.ALLOWED_HOSTS += [host, listener.getsockname()[0]]
    if metrics:
        start_http_server(metrics[1], metrics[0])
    if sys.platform == "win32":
        _serve(listener, asyncio.SelectorEventLoop())
    else:
        import resource

        import uvloop

        most_files = resource.getrlimit(resource.RLIMIT_NOFILE)[1]
        resource.setrlimit(resource.RLIMIT_NOFILE, (min(most_files, 2**16), most_files))
        _serve(listener, uvloop.new_event_loop())


def _serve(listener: socket.socket, loop: asyncio.AbstractEventLoop) -> None:
    asyncioreactor.install(loop)  # type: ignore[no-untyped-call]
    # Imported any earlier, Daphne would install a reactor on a loop of its own.
    from daphne.server import reactor

    from spider_site.asgi import application
    from spider_site.server.bodies import BoundedHTTPFactory
    from spider_site.server.protocol import BoundedProtocol, WritingServer

    async def work() -> None:
        stopping = asyncio.Event()
        for number in (signal.SIGTERM, signal.SIGINT):
            signal.signal(number, lambda *_: loop.call_soon_threadsafe(stopping.set))
        if supervisor := multiprocessing.parent_process():
            loop.add_reader(supervisor.sentinel, stopping.set)
        BoundedProtocol.install(server.ws_factory)
        try:
            await application.start()
            listener.setblocking(False)
            port = reactor.adoptStreamPort(
                listener.fileno(), listener.family, BoundedHTTPFactory(server)
            )
            listener.close()
            _collect_garbage_less()
            await stopping.wait()
            port.stopListening()
            await application.stop()
        except Exception:
            logger.exception("The worker failed.")
        loop.stop()

    tasks = []
    server = WritingServer(
        application,
        endpoints=["adopted"],
        signal_handlers=False,
        action_logger=_log_request if logger.isEnabledFor(logging.DEBUG) else None,
        ping_interval=_PING_SECONDS,
        websocket_connect_timeout=_HANDSHAKE_SECONDS,
        websocket_handshake_timeout=_HANDSHAKE_SECONDS,
        websocket_max_message_size=MOST_FRAME_BYTES,
        websocket_max_frame_size=MOST_FRAME_BYTES,
        ready_callable=lambda: tasks.append(loop.create_task(work())),
        server_name="",
    )
    server.endpoints = []  # Daphne insists on one, but the port is adopted once all is running
    server.run()


def _collect_garbage_less() -> None:
    """A collection holds up every answer, so keep the young ones short and the full ones rare."""
    gc.freeze()  # what is loaded by now lives for ever
    # Daphne's check of each second makes a tuple for each socket, which must not set one off. A
    # larger middle generation would take a quarter of a second to collect once a crowd has come.
    gc.set_threshold(30_000, 1, 40)


def _log_request(protocol: str, event: str, details: dict[str, Any]) -> None:
    logger.debug("%s %s %s", protocol, event, details)
