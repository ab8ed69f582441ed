"""What becomes of a guest's dailies and records when they sign in to an account."""

from games.accounts.models import Player
from games.dailies.models import Attempt
from games.play.models import Game
from leaderboards import listing
from leaderboards.models import Record


def merge(guest: Player, player: Player) -> None:
    """Where both played a daily, the earlier start counts. The other game is kept, unranked.

    So looking at a deal as a guest, and then playing it signed in, ranks the look.
    """
    guests = Attempt.objects.filter(player=guest)
    clashes = Attempt.objects.filter(player__in=[guest, player], daily__in=guests.values("daily"))
    ranked_dailies = set()
    for attempt in clashes.order_by("game__starts_at", "pk"):
        if attempt.daily_id in ranked_dailies:
            Game.objects.filter(pk=attempt.game_id).update(ranked=False, practice=True)
            attempt.delete()
        ranked_dailies.add(attempt.daily_id)
    guests.update(player=player, listed=listing.is_listed(player))
    # This runs before `play` hands the games over, as this app is installed first. The guest's
    # records go with the guest, and the next tally counts these games for the player.
    guest.games.filter(tallied=True).update(tallied=False)
    # An unfinished game waits for no tally, and yet it may have split one of the player's streaks.
    fastest = Record.objects.filter(player=player).values("fastest_game")
    Game.objects.filter(pk__in=fastest).update(tallied=False)
