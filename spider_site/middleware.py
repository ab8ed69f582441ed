"""Turns a refusal, raised anywhere under a view, into a page that names the cause."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils.deprecation import MiddlewareMixin

from games.live.refusal import Refusal


class RefusalMiddleware(MiddlewareMixin):
    # With the innermost middleware synchronous, Django runs the whole chain in one thread instead
    # of making two thread hops for each link.
    async_capable = False

    def process_exception(self, request: HttpRequest, error: Exception) -> HttpResponse | None:
        if not isinstance(error, Refusal):
            return None
        context = {"title": error.title, "message": error.message}
        return render(request, "error.html", context, status=error.status)
