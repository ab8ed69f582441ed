"""The start: one deal, one moment, and a game for each seat."""

from datetime import timedelta

from django.db import transaction

from games.accounts.models import Player
from games.live.refusal import Conflict
from games.play import dealing
from games.play import services as games
from games.play.clock import from_ms, now_ms
from games.play.models import Deal, Game
from games.races import locks
from games.races.lobby import seats
from games.races.models import Race

COUNTDOWN_MS = 5000


def start_lobby(race_id: int, host: Player | None) -> None:
    """A second start does nothing."""
    while _can_start(seen := Race.objects.get(pk=race_id), host):
        deal = deal_for(seen)  # this may call the solver, so no lock is held
        with transaction.atomic():
            race = locks.lock(race_id)
            if (race.suits, race.number) == (seen.suits, seen.number) and _can_start(race, host):
                begin(race, deal)


def deal_for(race: Race) -> Deal:
    if race.number:
        return dealing.numbered_deal(race.suits, race.number)
    return dealing.fresh_deal(race.suits)


def begin(race: Race, deal: Deal) -> None:
    """Start the countdown of a race that is locked, or new in this transaction."""
    race.starts_at = from_ms(now_ms() + COUNTDOWN_MS)
    deal.closes_at = race.starts_at + timedelta(minutes=race.minutes)
    deal.shown_to = Deal.Audience.NOBODY if race.sealed else Deal.Audience.EVERYONE
    deal.save()
    race.deal = deal
    for racer in race.racers.select_related("player"):
        if racer.player:
            racer.game = games.create_game(
                racer.player,
                deal,
                mode=Game.Mode.RACE,
                undo_rule=race.undo_rule,
                hints_allowed=race.hints_allowed,
                practice=race.kind == Race.Kind.CHALLENGE,  # its cards are no secret
                starts_at=race.starts_at,
                deadline=deal.closes_at,
            )
            racer.save(update_fields=["game"])
    locks.save(race)


def _can_start(race: Race, host: Player | None) -> bool:
    seats.require_host(race, host, "start the race")
    if race.phase == "lobby" and race.racers.count() < 2:
        raise Conflict("A race needs at least two players. Share the link, or race a bot.")
    return race.phase == "lobby"
