"""Races against one recording: a bot's, or a challenge's. It is replayed on the race's clock."""

from dataclasses import replace
from math import ceil
from typing import Any

from django.utils.translation import gettext as _

from games.accounts.models import Player
from games.live.refusal import Conflict
from games.play import access, dealing
from games.play.models import Game
from games.races.creating import after_countdown, create_race, recorded
from games.races.models import Race
from games.races.rivals import bots
from games.races.terms import MOST_MINUTES, Format, Terms
from games.races.timeline import steps_of_games


def race_bot(player: Player, pace: str, terms: Terms, **fields: Any) -> Race:
    deal = terms.new_deal()
    bot = recorded(terms, deal, bots.run(deal.cards, pace, terms.limit_ms), pace=pace)
    return create_race(
        terms, [player], deal, after_countdown(), recordings=[bot], kind=Race.Kind.BOT, **fields
    )


def require_challenge(viewer: Player | None, game: Game) -> None:
    access.require_cards(viewer, game)
    if game.position:
        raise Conflict(_("This game began in the middle of a deal, so it cannot be raced."))
    if not game.moves:
        raise Conflict(_("No move was made in this game, so there is nothing to race."))


def formats_for(game: Game) -> list[Format]:
    """The default first. A game from a short race has nothing to show in a longer one."""
    played = Race.objects.filter(racers__game=game).values_list("format", flat=True).first()
    return list(Format) if played in (None, Format.FULL) else [Format(played)]


def take_challenge(player: Player, game: Game, format: str = "", **fields: Any) -> Race:
    """Race the recording of a finished game, on its cards and under its rules."""
    require_challenge(player, game)
    formats = formats_for(game)
    if format and format not in formats:
        raise Conflict(_("This game can be raced only in the format that it was played in."))
    terms = Terms(
        game.suits,
        format or formats[0],
        undo_rule=game.undo_rule,
        hints_allowed=game.hints > 0,
        number=game.deal.number,
    )
    if terms.format == Format.FULL:  # half as long again as the recording took
        minutes = max(terms.minutes, ceil(game.clock_ms / 40_000))
        terms = replace(terms, minutes=min(minutes, MOST_MINUTES))
    copy = terms.new_deal() if terms.number else dealing.custom_deal(game.suits, game.deal.cards)
    rival = recorded(terms, copy, steps_of_games([game.pk])[game.pk], source=game)
    fields["kind"] = Race.Kind.CHALLENGE
    return create_race(terms, [player], copy, after_countdown(), recordings=[rival], **fields)
