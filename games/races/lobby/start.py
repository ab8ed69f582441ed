"""The host's start of a lobby."""

from django.db import transaction
from django.utils.translation import gettext as _

from games.accounts.models import Player
from games.live.refusal import Conflict
from games.races import creating, locks
from games.races.lobby import seats
from games.races.models import Race


def start_lobby(race_id: int, host: Player | None) -> None:
    """A second start does nothing."""
    while _can_start(seen := Race.objects.get(pk=race_id), host):
        deal = seen.terms.new_deal()
        with transaction.atomic():
            race = locks.lock(race_id)
            if race.terms == seen.terms and _can_start(race, host):
                creating.begin(race, deal, creating.after_countdown())
    locks.show_again(Race.objects.filter(rematch=race_id))


def _can_start(race: Race, host: Player | None) -> bool:
    seats.require_host(race, host)
    if race.phase == "lobby" and race.racers.count() < 2:
        raise Conflict(_("A race needs at least two players. Share the link, or race a bot."))
    return race.phase == "lobby"
