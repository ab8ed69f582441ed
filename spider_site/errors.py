"""The pages for requests that failed. They are made without the database, which may be why."""

import sys

from django.core.exceptions import DisallowedHost
from django.db import InterfaceError, OperationalError
from django.http import HttpRequest, HttpResponse
from django.template.loader import render_to_string
from django.utils.translation import gettext as _

from games.live.refusal import Busy, Refusal


def page(refusal: Refusal) -> HttpResponse:
    context = {"title": refusal.title, "message": refusal.message}
    return HttpResponse(render_to_string("error.html", context), status=refusal.status)


def bad_request(request: HttpRequest, exception: Exception) -> HttpResponse:
    if isinstance(exception, DisallowedHost):
        text = _(
            "This server does not know itself by this name. Whoever runs it can set SPIDER_URL."
        )
        return page(Refusal(text))
    if isinstance(exception.__context__ and exception.__context__.__context__, OperationalError):
        return _cannot_store()  # Django reports a session that it could not save as a bad request
    return page(Refusal(_("The server could not read that request.")))


def server_error(request: HttpRequest) -> HttpResponse:
    if isinstance(sys.exception(), OperationalError | InterfaceError):
        return _cannot_store()
    return HttpResponse(render_to_string("500.html"), status=500)


def _cannot_store() -> HttpResponse:
    text = _(
        "The server cannot store anything just now: its database is away, or its disk is full. "
        "Every move that was answered is saved. Try again in a moment."
    )
    return page(Busy(text))
