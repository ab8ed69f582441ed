"""Reads of races."""

from collections import Counter
from datetime import timedelta

from django.db.models import Count, Prefetch, QuerySet
from django.utils import timezone

from games.accounts.models import Player
from games.live.refusal import NotFound
from games.play.models import Game
from games.races.lobby.codes import read_code
from games.races.locks import UNKNOWN
from games.races.models import Race, Racer

_LOBBY_LISTED_FOR = timedelta(minutes=30)
_WITH_NAMES = Racer.objects.select_related("player", "game", "source__player")


def race_by_key(key: str) -> Race:
    if race := Race.objects.filter(key=key).first():
        return race
    raise NotFound(UNKNOWN)


def versions_by_key(keys: list[str]) -> dict[str, tuple[int, int]]:
    """Each race's id and version, which is all that a new socket needs."""
    rows = Race.objects.filter(key__in=keys).values_list("key", "pk", "version")
    return {key: (pk, version) for key, pk, version in rows}


def race_by_code(text: str) -> Race:
    if race := Race.objects.filter(code=read_code(text)).first():
        return race
    raise NotFound("No race has that code. Check it with the host: it ends with its race.")


def racers_of(race: Race) -> QuerySet[Racer]:
    return _WITH_NAMES.filter(race=race)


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


def listed_races() -> QuerySet[Race]:
    running = Race.objects.filter(listed=True, ended_at=None).exclude(starts_at=None)
    return running.prefetch_related(Prefetch("racers", _WITH_NAMES)).order_by("-starts_at")


def seats_of(player: Player) -> QuerySet[Racer]:
    """The newest first."""
    rivals = Prefetch("race__racers", _WITH_NAMES)
    return player.racers.select_related("race").prefetch_related(rivals).order_by("-pk")


def series_score(race: Race) -> list[tuple[str, int]]:
    """The wins of each racer over this race and those that led to it. Empty for a first race."""
    series = Race.objects.filter(series=race.series, pk__lte=race.pk)
    if series.count() < 2:
        return []
    wins: Counter[tuple[int | None, str]] = Counter()
    for racer in _WITH_NAMES.filter(race__in=series).defer("recording"):
        wins[racer.player_id, racer.name] += racer.place == 1
    return [(name, count) for (_, name), count in wins.most_common()]
