"""`spiderweb backup FILE`."""

from pathlib import Path

from django.db import connection

from spider_site.backups.command import BackupCommand
from spider_site.backups.files import BackupError
from spider_site.backups.saving import save


class Command(BackupCommand):
    help = "Copy the database and the secret key into one file. People can go on playing."
    replace_help = "replace the file if it exists"

    def run(self, file: Path, replace: bool) -> None:
        if file.is_dir():
            raise BackupError(f"{file} is a folder. Name a file, such as {file / 'today.backup'}.")
        if file.resolve() == Path(connection.settings_dict["NAME"]).resolve():
            raise BackupError(f"{file} is the database itself. Choose another file.")
        if file.exists() and not (replace and file.is_file()):
            raise BackupError(f"{file} exists. Choose another name, or add --replace.")
        save(file)
        self.stdout.write(f"Saved {file} ({file.stat().st_size / 1e6:,.1f} MB).")
