"""The ASGI application: static files, pages and sockets, and the work that runs beside them."""

from collections.abc import AsyncIterator
from contextlib import asynccontextmanager

from channels.routing import ProtocolTypeRouter, URLRouter
from django.conf import settings
from django.core.handlers.asgi import ASGIHandler
from django.utils.module_loading import autodiscover_modules
from servestatic import ServeStaticASGI

from spider_site.cli import set_up

set_up()

from games.live import consumer, sweeps  # noqa: E402
from games.live.hub import hub  # noqa: E402
from games.live.lifespan import Lifespan  # noqa: E402
from games.play import solving  # noqa: E402
from games.play.journal import journal  # noqa: E402
from spider_site.urls import sockets  # noqa: E402

autodiscover_modules("sweeps")


@asynccontextmanager
async def _background_work() -> AsyncIterator[None]:
    solving.warm_up()
    async with hub.running(), journal.running(), sweeps.running():
        yield
        await consumer.drain()


_router = ProtocolTypeRouter(
    {
        "http": ServeStaticASGI(
            ASGIHandler(),
            root=settings.STATIC_ROOT,
            prefix=settings.STATIC_URL,
            immutable_file_test=".",
            allow_all_origins=False,
        ),
        "websocket": URLRouter(sockets),
    }
)
application = Lifespan(_router, _background_work)
