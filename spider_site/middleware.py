"""What surrounds every view: its turn, and the page for when it cannot answer."""

from collections.abc import Callable

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils.deprecation import MiddlewareMixin

from games.live.address import visitor_of
from games.live.refusal import Busy, Refusal
from games.live.turns import resting, taking_turn
from games.play import solving
from spider_site import errors

type View = Callable[[HttpRequest], HttpResponse]


def take_turns(get_response: View) -> View:
    def middleware(request: HttpRequest) -> HttpResponse:
        try:
            with taking_turn(visitor_of(request)):
                return get_response(request)
        except Busy as refusal:
            return errors.page(refusal)

    return middleware


class RefusalMiddleware(MiddlewareMixin):
    """Turns a refusal, raised anywhere under a view, into a page that names the cause."""

    # With the innermost middleware synchronous, Django runs the whole chain in one thread instead
    # of making two thread hops for each link.
    async_capable = False

    def process_exception(self, request: HttpRequest, error: Exception) -> HttpResponse | None:
        if isinstance(error, solving.Compiling):
            if "text/html" in request.headers.get("Accept", ""):
                return _waiting_page(request, error.part)
            return self._again_when_ready(request, error.part)
        if not isinstance(error, Refusal):
            return None
        context = {"title": error.title, "message": error.message}
        return render(request, "error.html", context, status=error.status)

    def _again_when_ready(self, request: HttpRequest, part: solving.Part) -> HttpResponse:
        """A program would not know what to do with a waiting page."""
        with resting():
            part.ready.wait()
        assert request.resolver_match
        view, args, kwargs = request.resolver_match
        try:
            return view(request, *args, **kwargs)  # type: ignore[no-any-return]
        except Refusal as refusal:
            return self.process_exception(request, refusal)  # type: ignore[return-value]


def _waiting_page(request: HttpRequest, part: solving.Part) -> HttpResponse:
    fields = request.POST if request.method == "POST" else request.GET
    context = {"needs": part.name, "percent": solving.percent_compiled, "fields": fields.lists()}
    return render(request, "waiting.html", context, status=202)
