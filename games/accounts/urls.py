"""allauth's pages are listed one by one, so that those which we do not use cannot be reached."""

from allauth.account import views as allauth
from django.urls import include, path, re_path
from django.views.generic import RedirectView

from games.accounts.pages import entrance, views

_pages = [
    path("", views.account, name="account"),
    path("email/", views.change_email, name="account_change_email"),
    path("download/", views.download, name="account_download"),
    path("delete/", views.delete, name="account_delete"),
    path("signup/", entrance.SignUp.as_view(), name="account_signup"),
    path("login/", entrance.SignIn.as_view(), name="account_login"),
    path("logout/", allauth.logout, name="account_logout"),
    path("password/change/", entrance.ChangePassword.as_view(), name="account_change_password"),
    path(
        "password/set/",  # allauth sends a user who has no password here
        RedirectView.as_view(pattern_name="account_reset_password"),
        name="account_set_password",
    ),
    path("password/reset/", entrance.AskForReset.as_view(), name="account_reset_password"),
    path("password/reset/done/", allauth.password_reset_done, name="account_reset_password_done"),
    re_path(
        r"^password/reset/key/(?P<uidb36>[0-9A-Za-z]+)-(?P<key>.+)/$",
        entrance.ResetPassword.as_view(),
        name="account_reset_password_from_key",
    ),
]

urlpatterns = [
    path("accounts/", include(_pages)),
    path("admin/login/", entrance.admin_sign_in),
    path("admin/password_change/", RedirectView.as_view(pattern_name="account_change_password")),
]
