"""Every page and socket, gathered from the apps."""

from typing import Any

from django.contrib import admin
from django.urls import include, path

import games.events.urls
import games.play.urls
import games.races.urls
import games.watch.urls
import leaderboards.urls
from games.live.consumer import Consumer
from spider_site import errors

urlpatterns = [
    path("", include("games.play.urls")),  # first, or "new" would be taken for a game's key
    path("", include("frontend.urls")),
    path("", include("games.archive.urls")),
    path("", include("games.watch.urls")),
    path("", include("games.events.urls")),
    path("", include("games.races.urls")),
    path("", include("leaderboards.urls")),
    path("", include("games.accounts.urls")),
    path("admin/", admin.site.urls),
]
handler400 = errors.bad_request
handler500 = errors.server_error

sockets: list[Any] = [
    *games.play.urls.sockets,
    *games.watch.urls.sockets,
    *games.races.urls.sockets,
    *games.events.urls.sockets,
    *leaderboards.urls.sockets,
    Consumer.route(""),
    Consumer.route("<path:unknown>"),
]
