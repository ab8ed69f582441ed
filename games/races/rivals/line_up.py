"""The cards and the other lanes of Race now: recordings of real players, and then bots."""

from collections import defaultdict
from collections.abc import Sequence
from statistics import median
from typing import NamedTuple

from django.db.models import QuerySet

from games.accounts.models import Player
from games.play.models import Deal, Game
from games.races import timeline
from games.races.creating import recorded
from games.races.models import Race, Racer
from games.races.rivals.pacemakers import pacemakers
from games.races.terms import Terms

FEWEST_RACERS = 4
_RACES_SEARCHED = 200
_FEWEST_MOVES = 10
_RACES_FOR_A_PACE = 3
# An event is private to its guests, and a challenge's cards can be looked up beforehand.
_RECORDED_KINDS = (Race.Kind.NOW, Race.Kind.RATED, Race.Kind.FRIENDS, Race.Kind.BOT)


class LineUp(NamedTuple):
    deal: Deal
    recordings: list[Racer]


def choose(terms: Terms, players: Sequence[Player]) -> LineUp:
    """This may wait for the solver, so hold no lock. Raises `Busy`."""
    free = max(FEWEST_RACERS - len(players), 0)
    usual = _usual_game(terms, players)
    games = _recorded_games(terms, players, free, usual) if free else []
    if games:
        first = games[0].deal
        deal = Deal(kind=first.kind, suits=first.suits, text=first.text, par=first.par)
    else:
        deal = terms.new_deal()
    steps = timeline.steps_of_games([game.pk for game in games])
    people = [recorded(terms, deal, steps[game.pk], source=game) for game in games]
    return LineUp(deal, people + pacemakers(terms, deal, free - len(games), usual))


def _usual_game(terms: Terms, players: Sequence[Player]) -> Game | None:
    """The middle one of the players' latest races in this pool."""
    latest = _played(Game.objects.all(), terms).order_by("-played_at")
    games = [game for each in players for game in latest.filter(player=each)[:_RACES_FOR_A_PACE]]
    return sorted(games, key=_rate)[len(games) // 2] if games else None


def _rate(game: Game) -> float:
    return game.progress / game.clock_ms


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
    terms: Terms, players: Sequence[Player], count: int, usual: Game | None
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
        if _makes_a_race(game, terms, usual):
            by_cards[game.deal.text][game.player_id] = game
    seen = Game.objects.filter(player__in=players, deal__text__in=list(by_cards))
    for text in set(seen.values_list("deal__text", flat=True)):
        del by_cards[text]

    def distance(game: Game) -> float:
        return abs(_rate(game) - _rate(usual)) if usual else _rate(game)

    fields = [sorted(each.values(), key=distance)[:count] for each in by_cards.values()]
    return min(fields, key=lambda field: (-len(field), median(map(distance, field))), default=[])


def _makes_a_race(game: Game, terms: Terms, usual: Game | None) -> bool:
    """Its lane neither stands still for most of the time nor runs out of sight."""
    went_out = game.racer.ending in (Racer.Ending.RESIGNED, Racer.Ending.OUT_OF_TIME)
    too_short = went_out and 2 * game.clock_ms < terms.limit_ms
    return not too_short and (not usual or _rate(usual) / 2 <= _rate(game) <= _rate(usual) * 2)
