"""`spiderweb verify_games`: replays every stored game against its summary."""

from typing import Any

from django.core.management.base import BaseCommand, CommandError
from tqdm import tqdm

from games.play.models import Game
from games.play.stored.verification import faults


class Command(BaseCommand):
    help = "Replay every stored game and compare it with its summary. Exits 1 on a mismatch."

    def handle(self, **options: Any) -> None:
        games = Game.objects.select_related("deal").order_by("pk")
        total, wrong = games.count(), 0
        for game in tqdm(games.iterator(), total=total, unit="game", disable=None, leave=False):
            if found := faults(game):
                wrong += 1
                self.stdout.write(f"Game {game.key}: {'; '.join(found)}")
        if wrong:
            raise CommandError(f"{wrong:,} of {total:,} games do not match their logs.")
        self.stdout.write(f"All {total:,} games match their logs.")
