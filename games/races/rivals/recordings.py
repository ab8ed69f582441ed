"""Races against a recorded run: a bot's, or a challenge's. It is replayed on the race's clock."""

from collections.abc import Iterable
from math import ceil
from typing import Any

from django.db import transaction
from django.utils.translation import gettext as _

from games.accounts.models import Player
from games.live.refusal import Conflict
from games.play import access, dealing
from games.play.models import Deal, Game
from games.races.lobby import start
from games.races.models import MOST_MINUTES, USUAL_MINUTES, Race
from games.races.rivals import bots
from games.races.timeline import Step, steps_of_game, to_recording


def race_bot(player: Player, pace: str, suits: int, **terms: Any) -> Race:
    race = Race(kind=Race.Kind.BOT, suits=suits, minutes=USUAL_MINUTES[suits], **terms)
    deal = start.deal_for(race)
    run = bots.run(deal.cards, pace, race.limit_ms)
    with transaction.atomic():
        race.save()
        _begin(race, player, deal, run, pace=pace)
    return race


def require_challenge(viewer: Player | None, game: Game) -> None:
    access.require_cards(viewer, game)
    if not game.moves:
        raise Conflict("No move was made in this game, so there is no run to race.")
    if game.position:
        raise Conflict(_("This game began in the middle of a deal, so it cannot be raced."))


@transaction.atomic
def take_challenge(player: Player, game: Game, **terms: Any) -> Race:
    """Race the run of a finished game, on its cards and under its rules."""
    require_challenge(player, game)
    number, suits = game.deal.number, game.suits
    race = Race.objects.create(
        kind=Race.Kind.CHALLENGE,
        suits=suits,
        number=number,
        undo_rule=game.undo_rule,
        hints_allowed=game.hints_allowed,
        minutes=min(max(USUAL_MINUTES[suits], ceil(game.clock_ms / 40_000)), MOST_MINUTES),
        **terms,
    )
    copy = start.deal_for(race) if number else dealing.custom_deal(suits, game.deal.cards)
    _begin(race, player, copy, steps_of_game(game.pk), source=game)
    return race


def _begin(race: Race, player: Player, deal: Deal, run: Iterable[Step], **whose: Any) -> None:
    race.racers.create(player=player)
    race.racers.create(recording=to_recording(run, race.limit_ms), **whose)
    start.begin(race, deal)
