"""`spiderweb reset_password NAME`: makes a link at which a player chooses a new password."""

from argparse import ArgumentParser
from typing import Any

from allauth.account.forms import default_token_generator
from allauth.account.utils import user_pk_to_url_str
from django.conf import settings
from django.core.management.base import BaseCommand, CommandError
from django.urls import reverse

from games.accounts.models import User


class Command(BaseCommand):
    help = "Print a link at which a player can choose a new password."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("name", nargs="+", help="the player's name, in any case")

    def handle(self, *, name: list[str], **options: Any) -> None:
        try:
            user = User.objects.get_by_natural_key(" ".join(name))
        except User.DoesNotExist:
            raise CommandError(f"No account is called {' '.join(name)}.") from None
        path = reverse(
            "account_reset_password_from_key",
            args=[user_pk_to_url_str(user), default_token_generator.make_token(user)],
        )
        site = settings.PUBLIC_URL.rstrip("/")
        where = "this link" if site else "this path, after the server's address"
        self.stdout.write(f"Give {user.username} {where}. It works once, within three days.")
        self.stdout.write(site + path)
