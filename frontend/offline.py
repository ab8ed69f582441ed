"""The service worker, which carries the page that is shown when there is no network."""

from pathlib import Path

from django.http import HttpRequest, HttpResponse
from django.template.loader import render_to_string
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

_LOGO = Path(__file__).parent / "static" / "img" / "icon.svg"


@require_safe
@never_cache
def worker(request: HttpRequest) -> HttpResponse:
    page = render_to_string("offline/page.html", {"logo": _LOGO.read_text()})
    script = render_to_string("offline/worker.js.txt", {"page": page})
    return HttpResponse(script, "text/javascript; charset=utf-8")
