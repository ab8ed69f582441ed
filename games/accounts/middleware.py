"""Closes a browser's sockets when its session ends. A socket would otherwise keep its player."""

from collections.abc import Callable

from django.conf import settings
from django.http import HttpRequest, HttpResponse

from games.accounts.rooms import session_room
from games.live.hub import hub
from games.live.notes import Note

View = Callable[[HttpRequest], HttpResponse]


def close_sockets_of_ended_sessions(get_response: View) -> View:
    def middleware(request: HttpRequest) -> HttpResponse:
        key = request.COOKIES.get(settings.SESSION_COOKIE_NAME)
        response = get_response(request)
        if key and request.session.session_key != key:
            hub.announce(Note(session_room(key)))
        return response

    return middleware
