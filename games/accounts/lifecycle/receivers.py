"""Connects Django's and allauth's account events to our services."""

from allauth.account.signals import password_changed, password_reset
from django.contrib.auth.signals import user_logged_in
from django.dispatch import receiver
from django.http import HttpRequest

from games.accounts import identity, services
from games.accounts.lifecycle.signing_in import sign_in
from games.accounts.models import Player, User


@receiver(user_logged_in)
def keep_guest_games(request: HttpRequest, user: User, **_: object) -> None:
    identity.become(request, sign_in(user, identity.guest_of(request)))
    # allauth notes the name here for flows that we do not use, where it would outlive the account.
    request.session.pop("account_authentication_methods", None)


@receiver([password_changed, password_reset])
def close_other_browsers_sockets(user: User, **_: object) -> None:
    for player in Player.objects.filter(user=user):
        services.reconnect_sockets(player)
