"""The cards and the other lanes of Race now: recordings of real players, and then bots."""

import random
from collections import defaultdict
from collections.abc import Sequence
from statistics import median
from typing import NamedTuple

from django.db.models import QuerySet

from games.accounts.models import Player
from games.engine import deals
from games.play.models import Deal, Game
from games.races import timeline
from games.races.creating import recorded
from games.races.models import Race, Racer
from games.races.rivals import bots
from games.races.terms import Terms

FEWEST_RACERS = 4
_RACES_SEARCHED = 200
_FEWEST_MOVES = 10
_RACES_FOR_A_PACE = 3
# An event is private to its guests, and a challenge's cards can be looked up beforehand.
_RECORDED_KINDS = (Race.Kind.NOW, Race.Kind.RATED, Race.Kind.FRIENDS, Race.Kind.BOT)

_NICKNAMES = ("Anansi", "Arachne", "Itsy", "Weaver", "Widow", "Tara", "Silk", "Orb", "Skitter")
_BOTS = ((Racer.Pace.FAST, 1.1), (Racer.Pace.FAST, 0.95), (Racer.Pace.STEADY, 0.75))
"""Levels, and speeds beside the players' own: a bot to chase, one to match, and one to beat."""
_NEWCOMERS_MS_A_MOVE = 7000
_MS_A_MOVE = (700, 12_000)
_TRIAL_MS_A_MOVE = 1000


class LineUp(NamedTuple):
    deal: Deal
    recordings: list[Racer]


class Pace(NamedTuple):
    """So much progress in so much time."""

    progress: int
    ms: int

    @property
    def rate(self) -> float:
        return self.progress / self.ms


def choose(terms: Terms, players: Sequence[Player]) -> LineUp:
    """This may wait for the solver, so hold no lock. Raises `Busy`."""
    free = max(FEWEST_RACERS - len(players), 0)
    pace = _pace(terms, players)
    games = _recorded_games(terms, players, free, pace) if free else []
    if games:
        first = games[0].deal
        deal = Deal(kind=first.kind, suits=first.suits, text=first.text, par=first.par)
    else:
        deal = terms.new_deal()
    steps = timeline.steps_of_games([game.pk for game in games])
    people = [recorded(terms, deal, steps[game.pk], source=game) for game in games]
    return LineUp(deal, people + _bots(terms, deal, free - len(games), pace))


def _pace(terms: Terms, players: Sequence[Player]) -> Pace | None:
    """The middle one of the players' latest races in this pool."""
    paces = [
        Pace(game.progress, game.clock_ms)
        for player in players
        for game in _played(Game.objects.filter(player=player), terms).order_by("-played_at")[
            :_RACES_FOR_A_PACE
        ]
    ]
    return sorted(paces, key=lambda pace: pace.rate)[len(paces) // 2] if paces else None


def _played(games: QuerySet[Game], terms: Terms) -> QuerySet[Game]:
    """Those of them that were a real try at a race of this pool."""
    return games.exclude(status=Game.Status.PLAYING).filter(
        mode=Game.Mode.RACE,
        suits=terms.suits,
        moves__gte=_FEWEST_MOVES,
        clock_ms__gt=0,
        racer__race__format=terms.format,
    )


def _recorded_games(
    terms: Terms, players: Sequence[Player], count: int, pace: Pace | None
) -> list[Game]:
    """Games by different people on one deal that none of the players has seen."""
    over = Race.objects.filter(
        kind__in=_RECORDED_KINDS, ended_at__isnull=False, **terms.pool._asdict()
    )
    recent = list(over.order_by("-ended_at").values_list("pk", flat=True)[:_RACES_SEARCHED])
    games = _played(Game.objects.filter(racer__race__in=recent), terms).filter(
        deal__kind=Deal.Kind.FRESH,
        hints=0,
        player__watchable=True,
        player__banned=False,
        player__deleted=False,
    )
    by_cards: defaultdict[str, dict[int, Game]] = defaultdict(dict)
    for game in games.exclude(ruling=Game.Ruling.HIDDEN).select_related("deal", "racer"):
        if _makes_a_race(game, terms, pace):
            by_cards[game.deal.text][game.player_id] = game
    seen = Game.objects.filter(player__in=players, deal__text__in=list(by_cards))
    for text in set(seen.values_list("deal__text", flat=True)):
        del by_cards[text]

    def distance(game: Game) -> float:
        rate = game.progress / game.clock_ms
        return abs(rate - pace.rate) if pace else rate

    fields = [sorted(each.values(), key=distance)[:count] for each in by_cards.values()]
    return min(fields, key=lambda field: (-len(field), median(map(distance, field))), default=[])


def _makes_a_race(game: Game, terms: Terms, pace: Pace | None) -> bool:
    """Its lane neither stands still for most of the time nor runs out of sight."""
    gave_up = game.racer.ending == Racer.Ending.RESIGNED and 2 * game.clock_ms < terms.limit_ms
    rate = game.progress / game.clock_ms
    return not gave_up and (not pace or pace.rate / 2 <= rate <= pace.rate * 2)


def _bots(terms: Terms, deal: Deal, count: int, pace: Pace | None) -> list[Racer]:
    recordings, cards = [], deal.cards
    for nickname, (level, speed) in zip(random.sample(_NICKNAMES, count), _BOTS, strict=False):
        turns = bots.play(cards, level)
        ms_a_move = _keeping_up(terms, cards, turns, pace) if pace else _NEWCOMERS_MS_A_MOVE
        steps = bots.timed(turns, ms_a_move / speed)
        recordings.append(recorded(terms, deal, steps, pace=level, nickname=nickname))
    return recordings


def _keeping_up(terms: Terms, cards: deals.Deal, turns: list[bots.Turn], pace: Pace) -> float:
    """Progress comes unevenly, so this goes by how long the bot needs to get as far."""
    marks = timeline.marks_of(Terms(terms.suits), cards, bots.timed(turns, _TRIAL_MS_A_MOVE))
    as_far = min(pace.progress, max(mark.progress for mark in marks))
    ms = next(mark.ms for mark in marks if mark.progress >= as_far)
    return min(max(_TRIAL_MS_A_MOVE * pace.ms / max(ms, 1), _MS_A_MOVE[0]), _MS_A_MOVE[1])
