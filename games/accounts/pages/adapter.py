"""Fits allauth to our names, addresses and mail."""

import logging
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from allauth.account.adapter import DefaultAccountAdapter
from django.core.exceptions import ValidationError
from django.http import HttpRequest
from django.urls import reverse
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy
from redis import RedisError

from games.accounts import names, selectors
from games.live.address import request_address
from games.live.refusal import Busy

logger = logging.getLogger(__name__)


@contextmanager
def counting_attempts() -> Iterator[None]:
    """allauth counts in the cache. While that is away, guessing must not go unlimited."""
    try:
        yield
    except RedisError as error:
        raise Busy(_("Passwords cannot be checked just now. Try again in a moment.")) from error


class Adapter(DefaultAccountAdapter):  # type: ignore[misc]
    error_messages = DefaultAccountAdapter.error_messages | {
        "enter_current_password": gettext_lazy("That is not your password."),
        "incorrect_password": gettext_lazy("That is not your password."),
        "too_many_login_attempts": gettext_lazy(
            "Too many wrong passwords. Try again in five minutes."
        ),
        "username_password_mismatch": gettext_lazy("That name and password do not match."),
    }

    def clean_username(self, username: str, shallow: bool = False) -> str:
        if selectors.is_taken(username):
            raise ValidationError(names.TAKEN)
        return username

    @counting_attempts()
    def pre_authenticate(self, request: HttpRequest, **credentials: Any) -> None:
        """All the spellings of a name share one allowance of wrong passwords."""
        super().pre_authenticate(request, username=names.fold(credentials["username"]))

    def get_client_ip(self, request: HttpRequest) -> str:
        return request_address(request)

    def get_password_change_redirect_url(self, request: HttpRequest) -> str:
        return reverse("account")

    def send_mail(self, template_prefix: str, email: str, context: dict[str, Any]) -> None:
        try:
            super().send_mail(template_prefix, email, context)
        except OSError as error:  # which covers every error of smtplib
            logger.error("Cannot send mail. Check EMAIL_URL: %s", error)
            raise Busy(
                _(
                    "The e-mail could not be sent. Try again later, or ask whoever runs this "
                    "server for a link to reset your password."
                )
            ) from error
