"""Fits allauth to our names, limits and mail."""

import logging
from typing import Any

from allauth.account.adapter import DefaultAccountAdapter
from django.core.exceptions import ValidationError
from django.http import HttpRequest
from django.urls import reverse
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from games.accounts import names, selectors
from games.accounts.pages.guessing import Guess
from games.live.refusal import Busy, TooFast
from games.live.turns import resting

logger = logging.getLogger(__name__)


class Adapter(DefaultAccountAdapter):  # type: ignore[misc]
    error_messages = DefaultAccountAdapter.error_messages | {
        "enter_current_password": gettext_lazy("That is not your password."),
        "incorrect_password": gettext_lazy("That is not your password."),
        "username_password_mismatch": gettext_lazy("That name and password do not match."),
    }

    def clean_username(self, username: str, shallow: bool = False) -> str:
        if selectors.is_taken(username):
            raise ValidationError(names.TAKEN)
        return username

    def authenticate(self, request: HttpRequest, **credentials: Any) -> Any:
        try:
            guess = Guess(request, credentials["username"])
        except TooFast as refusal:
            raise ValidationError(refusal.message, refusal.code) from None
        if user := super().authenticate(request, **credentials):
            guess.was_right()
        return user

    def is_safe_url(self, url: str) -> bool:
        try:
            return bool(super().is_safe_url(url))
        except ValueError:  # it is no URL at all
            return False

    def get_password_change_redirect_url(self, request: HttpRequest) -> str:
        return reverse("account")

    def send_mail(self, template_prefix: str, email: str, context: dict[str, Any]) -> None:
        try:
            with resting():
                super().send_mail(template_prefix, email, context)
        except OSError as error:  # which covers every error of smtplib
            logger.error("Cannot send mail. Check EMAIL_URL: %s", error)
            raise Busy(
                _(
                    "The e-mail could not be sent. Try again later, or ask whoever runs this "
                    "server for a link to reset your password."
                )
            ) from error
