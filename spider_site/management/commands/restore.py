"""`spiderweb restore FILE`."""

import os
from pathlib import Path

from games.accounts.models import Player
from games.play.models import Game
from spider_site.backups.command import BackupCommand
from spider_site.backups.restoring import restore


class Command(BackupCommand):
    help = "Bring back a backup, into SQLite or PostgreSQL. The server must be stopped."
    replace_help = "restore even over existing data, which is first saved in the data directory"

    def run(self, file: Path, replace: bool) -> None:
        restored = restore(file, replace=replace)
        if restored.replaced:
            self.stdout.write(f"The data that was here is kept in {restored.replaced}")
        players, games = Player.objects.count(), Game.objects.count()
        self.stdout.write(f"Restored {file}. Players: {players:,}. Games: {games:,}.")
        if os.environ.get("SPIDER_SECRET_KEY", "") not in ("", restored.secret_key):
            self.stderr.write(
                "SPIDER_SECRET_KEY is not this backup's key, so members must sign in again. "
                "Unset it, or set it to the text of secret_key in the data directory."
            )
