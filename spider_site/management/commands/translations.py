"""Brings the catalogues up to date with the source."""

from contextlib import chdir
from typing import Any

from django.conf import settings
from django.core.management import BaseCommand, call_command
from django.utils.translation import to_locale

_NOT_SHOWN_TO_PLAYERS = ["benchmarks", "docs", "migrations", "node_modules", "tests"]


class Command(BaseCommand):
    help = "Collect the marked text into frontend/locale and compile it. Needs GNU gettext."

    def handle(self, **options: Any) -> None:
        folder = settings.LOCALE_PATHS[0]
        locales = [
            to_locale(code) for code, _ in settings.LANGUAGES if code != settings.LANGUAGE_CODE
        ]
        with chdir(folder.parents[1]):
            for domain, extensions in ("django", "html,txt,json,py"), ("djangojs", "js"):
                call_command(
                    "makemessages",
                    domain=domain,
                    extensions=[extensions],
                    locale=locales,
                    ignore_patterns=_NOT_SHOWN_TO_PLAYERS,
                    add_location="file",
                    no_obsolete=True,
                    no_wrap=True,
                    verbosity=0,
                )
        with chdir(folder.parent):
            call_command("compilemessages", verbosity=0)
