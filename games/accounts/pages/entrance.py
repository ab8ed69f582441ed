"""The pages for signing up, in and out and for passwords: allauth's, with our manners."""

from hashlib import sha256
from typing import Any
from urllib.parse import urlsplit

from allauth.account import views as allauth
from django.conf import settings
from django.contrib.auth.views import redirect_to_login
from django.db import IntegrityError
from django.http import HttpRequest, HttpResponse, HttpResponseBase
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.translation import gettext as _
from django.utils.translation import gettext_noop
from django.views import View

from games.accounts import names, selectors
from games.accounts.identity import guest_of
from games.accounts.models import User
from games.accounts.pages import forms, guessing
from games.live.address import request_address
from games.live.refusal import Forbidden, TooFast
from games.live.throttle import Limit

SIGN_UPS = Limit(gettext_noop("Too many new accounts from your network."), 1000, 3600)
MAILS_TO_ONE = Limit(gettext_noop("Too many e-mails to this address."), 5, 3600)
MAILS_BY_ADDRESS = Limit(gettext_noop("Too many e-mails from your network."), 300, 600)


class Page(View):
    """Answers a bad form with a 4xx status, where allauth would say 200."""

    def dispatch(self, request: HttpRequest, *args: Any, **kwargs: Any) -> HttpResponseBase:
        response = super().dispatch(request, *args, **kwargs)
        if request.method == "POST" and isinstance(request.user, User):
            guessing.remember(request, response, request.user)
        return response

    def form_invalid(self, form: forms.Worded) -> HttpResponse:
        response: HttpResponse = super().form_invalid(form)  # type: ignore[misc]
        limited = any(form.has_error(field, TooFast.code) for field in form.errors)
        response.status_code = 429 if limited else 400
        return response


class Entrance(Page):
    """Leads back to the page that the visitor came from, so that no link needs a `next`."""

    def get(self, request: HttpRequest, *args: Any, **kwargs: Any) -> HttpResponse:
        if "next" not in request.GET and (page := _previous_page(request)):
            return redirect_to_login(page, request.path)
        return super().get(request, *args, **kwargs)  # type: ignore[misc,no-any-return]


def _previous_page(request: HttpRequest) -> str | None:
    try:
        referrer = urlsplit(request.headers.get("Referer", ""))
    except ValueError:
        return None
    worth_returning = referrer.path != "/" and not referrer.path.startswith(reverse("account"))
    if referrer.netloc == request.get_host() and worth_returning:
        return referrer._replace(scheme="", netloc="").geturl()
    return None


class SignIn(Entrance, allauth.LoginView):  # type: ignore[misc]
    form_class = forms.SignInForm


class SignUp(Entrance, allauth.SignupView):  # type: ignore[misc]
    form_class = forms.SignUpForm

    def get_initial(self) -> dict[str, str]:
        guest = guest_of(self.request)
        return {"username": guest.name} if guest and not names.is_reserved(guest.name) else {}

    def form_valid(self, form: forms.SignUpForm) -> HttpResponse:
        SIGN_UPS.spend(request_address(self.request))
        try:
            return super().form_valid(form)  # type: ignore[no-any-return]
        except IntegrityError:
            if self.request.user.is_authenticated:
                raise
            form.add_error("username", names.TAKEN)  # by someone who was a moment quicker
            return self.form_invalid(form)

    def form_invalid(self, form: forms.Worded) -> HttpResponse:
        """The second half of a double click finds its name taken by the first, so it signs in."""
        name = form.data.get("username", "")
        if names.TAKEN in form.errors.get("username", ()) and selectors.has_just_joined(name):
            typed = {"login": name, "password": form.data.get("password1")}
            if (again := forms.SignInForm(typed, request=self.request)).is_valid():
                return again.login(self.request, self.get_success_url())  # type: ignore[no-any-return]
        return super().form_invalid(form)


class ChangePassword(Page, allauth.PasswordChangeView):  # type: ignore[misc]
    form_class = forms.ChangePasswordForm


class AskForReset(Page, allauth.PasswordResetView):  # type: ignore[misc]
    form_class = forms.AskForResetForm

    def dispatch(self, request: HttpRequest, *args: Any, **kwargs: Any) -> HttpResponseBase:
        if not settings.EMAIL_URL:
            return render(request, "account/password_reset_without_mail.html")
        return super().dispatch(request, *args, **kwargs)

    def form_valid(self, form: forms.AskForResetForm) -> HttpResponse:
        MAILS_BY_ADDRESS.spend(request_address(self.request))
        MAILS_TO_ONE.spend(sha256(form.cleaned_data["email"].lower().encode()).hexdigest())
        return super().form_valid(form)  # type: ignore[no-any-return]


class ResetPassword(Page, allauth.PasswordResetFromKeyView):  # type: ignore[misc]
    form_class = forms.ResetPasswordForm

    def render_to_response(self, context: dict[str, Any], **kwargs: Any) -> HttpResponse:
        if context.get("token_fail"):
            return render(self.request, "account/password_reset_expired.html", status=400)
        return super().render_to_response(context, **kwargs)  # type: ignore[no-any-return]


def admin_sign_in(request: HttpRequest) -> HttpResponse:
    """Stands in for the admin's own form, which limits no attempts."""
    if not request.user.is_authenticated:
        return redirect_to_login(request.GET.get("next", reverse("admin:index")))
    if not request.user.is_staff:
        raise Forbidden(_("This part of the site is for its administrators."))
    return redirect("admin:index")
