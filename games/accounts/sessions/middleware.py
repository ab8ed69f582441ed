"""What has to happen around a browser's session, just before it begins and just after it ends."""

import secrets
from collections.abc import Callable

from django.conf import settings
from django.http import HttpRequest, HttpResponse

from games.accounts.identity import TICKET_COOKIE, current_player, player_served
from games.accounts.lifecycle import stragglers
from games.accounts.rooms import session_room
from games.live.rooms.hub import hub
from games.live.rooms.notes import Note

type View = Callable[[HttpRequest], HttpResponse]


def close_sockets_of_ended_sessions(get_response: View) -> View:
    """A socket would otherwise keep its player."""

    def middleware(request: HttpRequest) -> HttpResponse:
        key = request.COOKIES.get(settings.SESSION_COOKIE_NAME)
        if key and not key.isalnum():  # no session has it, and PostgreSQL would fail on a NUL
            del request.COOKIES[settings.SESSION_COOKIE_NAME]
        response = get_response(request)
        if key and request.session.session_key != key:
            hub.announce(Note(session_room(key)))
        return response

    return middleware


def hand_out_tickets(get_response: View) -> View:
    """A visitor who is shown a form gets a ticket, from which their guest is made if they post it.

    A session would do as well, but would cost a row for every passer-by.
    """

    def middleware(request: HttpRequest) -> HttpResponse:
        response = get_response(request)
        if TICKET_COOKIE in request.COOKIES:
            if settings.SESSION_COOKIE_NAME in response.cookies:
                response.delete_cookie(TICKET_COOKIE, samesite="Lax")
        elif settings.CSRF_COOKIE_NAME in response.cookies and not current_player(request):
            response.set_cookie(
                TICKET_COOKIE,
                secrets.token_urlsafe(),
                secure=settings.SESSION_COOKIE_SECURE,
                httponly=True,
                samesite="Lax",
            )
        return response

    return middleware


def round_up_stragglers(get_response: View) -> View:
    """What a request makes must follow its player, whom another tab may sign in or delete."""

    def middleware(request: HttpRequest) -> HttpResponse:
        response = get_response(request)
        if request.method == "POST" and (player := player_served(request)):
            stragglers.round_up(player.pk)
        return response

    return middleware
