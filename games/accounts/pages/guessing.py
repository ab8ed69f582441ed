"""Limits wrong passwords, so that guessing at a name is slow and yet never locks its owner out.

A browser that has signed in before has an allowance of its own, and so has each address. Strangers
also share one for the name. A new password starts them all afresh.
"""

from contextlib import suppress
from hashlib import sha256

from django.conf import settings
from django.core.cache import cache
from django.http import HttpRequest, HttpResponseBase
from django.urls import reverse
from django.utils.translation import gettext as _
from django.utils.translation import gettext_noop
from redis import RedisError

from games.accounts import names
from games.accounts.models import User
from games.live.address import request_address
from games.live.refusal import Busy
from games.live.throttle import Limit

BY_ONE = Limit(gettext_noop("Too many wrong passwords."), 10, 300)
BY_STRANGERS = Limit(gettext_noop("Too many wrong passwords for this name."), 50, 3600)
# A try counts until it turns out right, so this leaves room for a crowd that signs in at once.
BY_ADDRESS = Limit(gettext_noop("Too many wrong passwords from your network."), 600, 300)

_COOKIE = "known"
_ADDRESS_KNOWN_SECONDS = 30 * 24 * 3600


class Guess:
    """Counted before the password is checked, or many could be tried at once. Raises `TooFast`."""

    def __init__(self, request: HttpRequest, name: str) -> None:
        user = User.objects.filter(folded_name=names.fold(name)).first()
        target = sha256((user.password if user else names.fold(name)).encode()).hexdigest()
        address = request_address(request)
        try:
            at_home = cache.get(_address_key(user.pk if user else 0, address))
        except RedisError as error:  # other limits give way then, but guessing must not
            raise Busy(_("Passwords cannot be checked just now. Try again in a moment.")) from error
        if user and _is_own_browser(request, user):
            self._counts = [(BY_ONE, f"{target}:own")]
        else:
            self._counts = [(BY_ONE, f"{target}:{address}"), (BY_ADDRESS, address)]
            self._counts += [] if at_home else [(BY_STRANGERS, target)]
        for limit, who in self._counts:
            limit.spend(who)

    def was_right(self) -> None:
        for limit, who in self._counts:
            limit.refund(who)


def remember(request: HttpRequest, response: HttpResponseBase, user: User) -> None:
    """This browser and its address are the user's own."""
    with suppress(RedisError):
        cache.set(_address_key(user.pk, request_address(request)), True, _ADDRESS_KNOWN_SECONDS)
    response.set_signed_cookie(
        _COOKIE,
        str(user.pk),
        max_age=settings.SESSION_COOKIE_AGE,
        path=reverse("account"),
        secure=settings.SESSION_COOKIE_SECURE,
        httponly=True,
        samesite="Lax",
    )


def _is_own_browser(request: HttpRequest, user: User) -> bool:
    return request.user == user or request.get_signed_cookie(_COOKIE, "") == str(user.pk)


def _address_key(user_id: int, address: str) -> str:
    return f"known:{user_id}:{address}"
