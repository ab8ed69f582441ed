"""Finds the player behind a request or a socket, and makes a guest when one is needed."""

import secrets
from weakref import WeakKeyDictionary

from django.contrib import auth
from django.contrib.sessions.backends.db import SessionStore
from django.http import HttpRequest

from games.accounts.models import Player, User
from games.live.address import request_address
from games.live.throttle import Limit

# Signing up changes the session's key and keeps its data, so a guest is known by the data.
GUEST = "guest"
NEW_GUESTS = Limit("new guests from your network", 300, 600)

_known: WeakKeyDictionary[HttpRequest, Player | None] = WeakKeyDictionary()


def current_player(request: HttpRequest) -> Player | None:
    """None for a visitor who has not played yet."""
    if request not in _known:
        _known[request] = _find(request, getattr(request, "user", None) or auth.get_user(request))
    return _known[request]


def player_or_new_guest(request: HttpRequest) -> Player:
    if player := current_player(request):
        return player
    NEW_GUESTS.spend(request_address(request))
    guest = _known[request] = Player.objects.create(name=f"Guest {1000 + secrets.randbelow(9000)}")
    request.session[GUEST] = guest.key
    return guest


def player_of_session(session_key: str) -> Player | None:
    """The same check as for a page, so a changed password or a ban holds for sockets too."""
    request = HttpRequest()
    request.session = SessionStore(session_key)
    return current_player(request)


def guest_of(request: HttpRequest) -> Player | None:
    key = request.session.get(GUEST)
    return Player.objects.filter(key=key, user=None).first() if key else None


def _find(request: HttpRequest, user: object) -> Player | None:
    if isinstance(user, User):
        return Player.objects.filter(user=user).first()
    return guest_of(request)
