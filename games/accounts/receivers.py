"""Connects Django's sign-in to our services."""

from django.contrib.auth.signals import user_logged_in
from django.dispatch import receiver
from django.http import HttpRequest

from games.accounts import identity, services
from games.accounts.models import User


@receiver(user_logged_in)
def keep_guest_games(request: HttpRequest, user: User, **_: object) -> None:
    services.sign_in(user, identity.guest_of(request))
    request.session.pop(identity.GUEST, None)
