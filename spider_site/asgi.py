"""The ASGI application: static files, pages and sockets."""

from channels.routing import ProtocolTypeRouter, URLRouter
from django.conf import settings
from django.core.handlers.asgi import ASGIHandler
from servestatic import ServeStaticASGI

from spider_site.urls import sockets

application = ProtocolTypeRouter(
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
