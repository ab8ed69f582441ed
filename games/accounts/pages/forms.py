"""The account forms: allauth's in our words, and those of the account page."""

from typing import TYPE_CHECKING, Any

from allauth.account import forms as allauth
from allauth.account.adapter import get_adapter
from django import forms
from django.conf import settings
from django.utils.translation import gettext_lazy as _

from games.accounts.pages.fields import NameField

if TYPE_CHECKING:
    from django_stubs_ext import StrOrPromise

    Words = dict[str, tuple[StrOrPromise, StrOrPromise]]

_PASSWORD_RULE = _("At least 8 characters, and not a common password.")
_EMAIL_USE = _("Used only to reset your password. Nobody else sees it.")


class Worded(forms.Form):
    """Takes each field's label and help from `words`, in place of allauth's."""

    words: Words = {}

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        for name, field in self.fields.items():
            field.label, field.help_text = self.words[name]
            field.label_suffix = ""
            field.widget.attrs.pop("placeholder", None)


class SignInForm(Worded, allauth.LoginForm):  # type: ignore[misc]
    words = {"login": (_("Name"), ""), "password": (_("Password"), "")}


class SignUpForm(Worded, allauth.SignupForm):  # type: ignore[misc]
    username = NameField()
    words = {
        "username": (_("Name"), _("What other players will see. Any alphabet is welcome.")),
        "email": (_("E-mail (optional)"), _EMAIL_USE),
        "password1": (_("Password"), _PASSWORD_RULE),
        "password2": (_("Password again"), ""),
    }

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        del self.fields["username"].widget.attrs["maxlength"]  # allauth's, and not our limit
        if not settings.EMAIL_URL:
            del self.fields["email"]


_NEW_PASSWORD: Words = {
    "password1": (_("New password"), _PASSWORD_RULE),
    "password2": (_("New password again"), ""),
}


class ChangePasswordForm(Worded, allauth.ChangePasswordForm):  # type: ignore[misc]
    words = {"oldpassword": (_("Current password"), ""), **_NEW_PASSWORD}

    def clean_oldpassword(self) -> str:
        """Through the adapter, which counts wrong ones."""
        typed: str = self.cleaned_data["oldpassword"]
        if not get_adapter().reauthenticate(self.user, typed):
            raise get_adapter().validation_error("enter_current_password")
        return typed


class AskForResetForm(Worded, allauth.ResetPasswordForm):  # type: ignore[misc]
    words = {"email": (_("E-mail"), "")}


class ResetPasswordForm(Worded, allauth.ResetPasswordKeyForm):  # type: ignore[misc]
    words = _NEW_PASSWORD


class PasswordCheckForm(Worded, allauth.ReauthenticateForm):  # type: ignore[misc]
    words = {"password": (_("Your password"), "")}


class EmailForm(PasswordCheckForm):
    """The address can reset the password, so changing it takes the password."""

    email = allauth.EmailField(required=False, max_length=254)
    field_order = ["email"]
    words = {
        "email": (
            _("E-mail"),
            _(
                "Used only to reset your password. Nobody else sees it. "
                "Leave it empty to remove it."
            ),
        )
    }
    words |= PasswordCheckForm.words


class NameForm(Worded):
    name = NameField()
    words = {"name": (_("Name"), "")}
