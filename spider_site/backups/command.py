"""What the `backup` and `restore` commands share."""

from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from django.core.management.base import BaseCommand, CommandError
from django.db import DatabaseError, connection

from spider_site.backups.files import BackupError


class BackupCommand(BaseCommand):
    requires_system_checks = ()  # they open the database, which may be damaged or missing
    replace_help: str

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("file", type=lambda text: Path(text).expanduser())
        parser.add_argument("--replace", action="store_true", help=self.replace_help)

    def run(self, file: Path, replace: bool) -> None:
        raise NotImplementedError

    def handle(self, *, file: Path, replace: bool, **options: Any) -> None:
        # A pool would hide why it cannot connect, and its spare connections look like a server's.
        connection.settings_dict["OPTIONS"].pop("pool", None)
        try:
            self.run(file, replace)
        except BackupError as error:
            raise CommandError(error) from error
        except OSError as error:
            raise CommandError(f"Cannot use {file}: {error.strerror or error}.") from error
        except DatabaseError as error:
            raise CommandError(f"Cannot use the database: {str(error).splitlines()[0]}") from error
