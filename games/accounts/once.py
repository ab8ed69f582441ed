"""Makes a form do its work once, however often it is sent.

Each form carries a random `once` field. A program that sends none gets a new thing each time.
"""

import time
from collections.abc import Callable
from contextlib import suppress
from functools import wraps
from hashlib import sha256
from typing import Any

from django.core.cache import cache
from django.http import HttpRequest, HttpResponse, HttpResponseRedirect
from redis import RedisError

from games.accounts.identity import player_or_new_guest
from games.live.turns import resting

FIELD = "once"

_IN_HAND = ""
_IN_HAND_SECONDS = 30  # the worker may die
_KEPT_SECONDS = 3600
_POLL_SECONDS = 0.05

type View = Callable[..., HttpResponse]


def once(view: View) -> View:
    """For a view that makes something and redirects to it. A repeat is led to the same place."""

    @wraps(view)
    def guarded(request: HttpRequest, **route: Any) -> HttpResponse:
        if not request.POST.get(FIELD):
            return view(request, **route)
        sent = repr((request.path, list(request.POST.lists())))
        key = f"once:{sha256(sent.encode()).hexdigest()}"
        if place := _claim(key):
            player_or_new_guest(request)  # the answer with a new guest's cookie may have been lost
            return HttpResponseRedirect(place)
        try:
            response = view(request, **route)
            place = response.get("Location")
            return response
        finally:
            _release(key, place)

    return guarded


def _claim(key: str) -> str | None:
    """Where the form has led before, or None if it is this request's to carry out."""
    with suppress(RedisError):  # play goes on without Redis
        while not cache.add(key, _IN_HAND, _IN_HAND_SECONDS):
            if place := cache.get(key):
                return str(place)
            with resting():
                time.sleep(_POLL_SECONDS)
    return None


def _release(key: str, place: str | None) -> None:
    with suppress(RedisError):
        if place:
            cache.set(key, place, _KEPT_SECONDS)
        else:
            cache.delete(key)
