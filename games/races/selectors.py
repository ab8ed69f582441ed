"""Reads of races."""

from collections import Counter, defaultdict
from collections.abc import Iterable
from datetime import timedelta

from django.db.models import Count, Prefetch, QuerySet
from django.utils import timezone
from django.utils.translation import gettext as _

from games.accounts import names
from games.accounts.models import Player
from games.live.refusal import NotFound
from games.play.models import Game
from games.races import timeline
from games.races.locks import unknown_race
from games.races.models import Race, Racer
from games.races.results import points
from games.races.results.points import Standing

_LOBBY_LISTED_FOR = timedelta(minutes=30)
_WITH_NAMES = Racer.objects.select_related("player", "game", "source__player")
_IN_LISTS = _WITH_NAMES.defer("recording", "marks")
RIVALS = Prefetch("race__racers", _IN_LISTS)
"""For a query on racers: everyone in their races."""


def race_by_key(key: str) -> Race:
    if race := Race.objects.filter(key=key).first():
        return race
    raise unknown_race()


def versions_by_key(keys: list[str]) -> dict[str, tuple[int, int, str]]:
    """Each race's id, version and kind, which is all that a new socket needs."""
    rows = Race.objects.filter(key__in=keys).values_list("key", "pk", "version", "kind")
    return {key: (pk, version, kind) for key, pk, version, kind in rows}


def race_by_code(code: str) -> Race:
    if race := Race.objects.filter(code=code).first():
        return race
    raise NotFound(_("No race has that code. Check it with the host: it ends with its race."))


def racers_of(race: Race) -> list[Racer]:
    return told_apart(_WITH_NAMES.filter(race=race).defer("recording"))


def told_apart[Named: Racer](racers: Iterable[Named]) -> list[Named]:
    """Guests who came by the same name elsewhere get a number in a race that they share."""
    counted: Counter[tuple[int, str]] = Counter()
    for racer in (racers := list(racers)):
        counted[same := (racer.race_id, names.fold(racer.name))] += 1
        if counted[same] > 1:
            racer.name = f"{racer.name} ({counted[same]})"
    return racers


def race_of_game(game: Game, viewer: Player | None) -> Race | None:
    """A game's address can be public, so it leads only the racers to a link-only race."""
    race = Race.objects.filter(racers__game=game).first()
    if race and (race.listed or (viewer and race.racers.filter(player=viewer).exists())):
        return race
    return None


def listed_lobbies() -> QuerySet[Race]:
    recent = timezone.now() - _LOBBY_LISTED_FOR
    lobbies = Race.objects.filter(listed=True, ended_at=None, starts_at=None, created_at__gt=recent)
    hosted = lobbies.exclude(host=None).select_related("host")
    return hosted.annotate(seats=Count("racers")).order_by("-created_at")


def listed_races(count: int) -> list[Race]:
    """The newest that are running. The games of their racers have up-to-date `progress`."""
    running = Race.objects.filter(listed=True, ended_at=None).exclude(starts_at=None)
    newest = running.prefetch_related(Prefetch("racers", _IN_LISTS)).order_by("-starts_at")
    races = list(newest[:count])
    games = {each.game.pk: each.game for race in races for each in race.racers.all() if each.game}
    for game_id, mark in timeline.current_marks(games).items():
        games[game_id].progress = mark.progress
    return races


def seats_of(player: Player) -> QuerySet[Racer]:
    """The newest first."""
    own = player.racers.defer("recording", "marks")
    return own.select_related("race", "game").prefetch_related(RIVALS).order_by("-pk")


def placed_in_series(race: Race) -> QuerySet[Racer]:
    """The racers who have a place in this race, or in one that led to it."""
    return Racer.objects.filter(race__series=race.series, race__lte=race.pk, place__isnull=False)


def series_score(race: Race) -> list[Standing[str]]:
    """By name, over this race and those that led to it. Empty for a first race."""
    series = Race.objects.filter(series=race.series, pk__lte=race.pk)
    if series.count() < 2:
        return []
    field: dict[int | str, str] = {}
    rounds: dict[int, dict[int | str, int]] = defaultdict(dict)
    for racer in told_apart(_IN_LISTS.filter(race__in=series).order_by("race", "pk")):
        field[who := racer.player_id or racer.name] = racer.name
        if racer.place and (racer.game is None or racer.game.moves):
            rounds[racer.race_id].setdefault(who, racer.place)
    table = points.standings(field, list(rounds.values()))
    return [Standing(field[each.who], *each[1:]) for each in table]
