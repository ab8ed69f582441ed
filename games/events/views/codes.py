"""The one box that takes the code of a race or of an event."""

import re

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext_noop
from django.views.decorators.http import require_POST, require_safe

from games.accounts.identity import current_player
from games.events import selectors
from games.events.models import Event
from games.live.address import request_address
from games.live.refusal import Refusal
from games.live.throttle import Limit
from games.races import selectors as races
from games.races.lobby.codes import EVENT_CODE_LENGTH, read_code
from games.races.models import Race

CODE_TRIES = Limit(gettext_noop("Too many wrong codes from your network."), 200, 300)


@require_safe
def box(request: HttpRequest) -> HttpResponse:
    """Its address is short enough to read off a projector."""
    return render(request, "events/join.html")


@require_POST
def find(request: HttpRequest) -> HttpResponse:
    typed = request.POST.get("code", "")
    try:
        CODE_TRIES.spend(request_address(request))
        found = _named_by(request, typed)
        CODE_TRIES.refund(request_address(request))
        return redirect(found)
    except Refusal as refusal:
        context = {"code": typed, "code_error": refusal.message}
        return render(request, "events/join.html", context, status=refusal.status)


def _named_by(request: HttpRequest, typed: str) -> Race | Event:
    """By its code, or by a link that was pasted in its place."""
    if link := re.search(r"/races/(\w+)", typed):
        return races.race_by_key(link[1])
    if link := re.search(r"/events/(\w+)", typed):
        return selectors.event_for(current_player(request), link[1])
    if len(code := read_code(typed)) == EVENT_CODE_LENGTH:
        return selectors.event_by_code(current_player(request), code)
    return races.race_by_code(code)
