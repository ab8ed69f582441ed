"""The ASGI application: static files, pages and sockets, and the work that runs beside them."""

import sys
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from pathlib import Path
from typing import Any

from channels.routing import ProtocolTypeRouter, URLRouter
from django.conf import settings
from django.core.handlers.asgi import ASGIHandler
from django.utils.module_loading import autodiscover_modules
from servestatic import ServeStaticASGI

from spider_site.cli import set_up

set_up()

from games.live import consumer, sweeps  # noqa: E402
from games.live.lifespan import Lifespan  # noqa: E402
from games.live.rooms.hub import hub  # noqa: E402
from games.play import solving  # noqa: E402
from games.play.live.journal import journal  # noqa: E402
from spider_site import assets  # noqa: E402
from spider_site.health import Health  # noqa: E402
from spider_site.server import sharing  # noqa: E402
from spider_site.urls import sockets  # noqa: E402

sharing.claim_data_directory()
assets.collect()
autodiscover_modules("sweeps")
sys.setswitchinterval(0.001)  # a move waits this long for a busy thread, a dozen times over


@asynccontextmanager
async def _background_work() -> AsyncIterator[None]:
    solving.warm_up()
    async with hub.running(), journal.running(), sweeps.running():
        yield
        await consumer.drain()


_health = Health()
_site = ServeStaticASGI(
    ASGIHandler(),
    root=Path(settings.STATIC_ROOT).parent,  # a page that is open may be of an earlier version
    prefix="/static/",
    immutable_file_test=".",
    allow_all_origins=False,
)


async def _http(scope: Any, receive: Any, send: Any) -> None:
    if scope["path"].startswith("/static/"):
        send = assets.without_validators(send)
    await (_health if scope["path"] == "/healthz" else _site)(scope, receive, send)


_router = ProtocolTypeRouter({"http": _http, "websocket": URLRouter(sockets)})
application = Lifespan(_router, _background_work)
