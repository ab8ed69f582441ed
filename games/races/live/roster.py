"""A race as a worker holds it in memory, and the reads that fill it."""

from django.db.models import Count, F, OuterRef, Subquery
from msgspec import Struct

from games.live.batches import Batched
from games.play import timed
from games.play.models import Action, Game
from games.races.live.messages import RacerView
from games.races.models import Race, Racer
from games.races.timeline import Mark, mark_of, marks_of, steps_of

_NEWEST_SEQ = Subquery(
    Action.objects.filter(game=OuterRef("pk")).order_by("-seq").values("seq")[:1]
)


class LiveRacer(Struct, gc=False):
    view: RacerView
    player_id: int | None
    game_id: int | None
    recorded: list[Mark]
    """The whole of a recorded run, of which only the past may be shown."""
    mark: Mark = Mark()

    def advance(self, mark: Mark) -> bool:
        """False if the mark is no news."""
        if mark.seq <= self.mark.seq:
            return False
        racer, self.mark = self.view, mark
        racer.status, racer.progress = mark.status, mark.progress
        racer.runs, racer.moves = mark.runs, mark.moves
        racer.time_ms = None if mark.status == "playing" else mark.ms
        return True


class Roster(Struct, gc=False):
    version: int = -1
    terms: list[str] | None = None
    host_id: int | None = None
    host_seat: int | None = None
    starts_ms: int | None = None
    limit_ms: int = 0
    ended: bool = False
    void: bool = False
    rematch: int = 0
    racers: list[LiveRacer] = []

    def racer_of(self, player_id: int | None) -> LiveRacer | None:
        """Of a player's two seats, the one that is still in play."""
        own = [racer for racer in self.racers if player_id and racer.player_id == player_id]
        return min(own, key=lambda racer: racer.view.status != "playing", default=None)


def _read_rosters(race_ids: list[int]) -> dict[int, Roster]:
    """The games' numbers are left to `read_mark`."""
    races = Race.objects.annotate(waiting=Count("rematch__racers")).in_bulk(race_ids)
    racers: dict[int, list[LiveRacer]] = {race_id: [] for race_id in races}
    stored = Racer.objects.filter(race__in=racers).select_related("player")
    for racer in stored.annotate(game_key=F("game__key")):
        racers[racer.race_id].append(_live(races[racer.race_id], racer, racer.game_key))
    return {pk: _roster(race, racers[pk], race.waiting) for pk, race in races.items()}


def _read_marks(game_ids: list[int]) -> dict[int, Mark]:
    """Only a game whose summary is behind its log is replayed."""
    summary = ("clock_ms", "seq", "status", "progress", "runs", "moves")
    games = Game.objects.filter(pk__in=game_ids)
    marks, behind = {}, []
    for pk, newest, *row in games.values_list("pk", _NEWEST_SEQ, *summary):
        marks[pk] = Mark(*row)
        if (newest or 0) > marks[pk].seq:
            behind.append(pk)
    for pk, game in Game.objects.select_related("deal").in_bulk(behind).items():
        current = timed.load(game)
        marks[pk] = mark_of(current.state, current.clock.banked)
    return marks


read_roster = Batched(_read_rosters)
read_mark = Batched(_read_marks)


def _roster(race: Race, racers: list[LiveRacer], waiting: int) -> Roster:
    hosts = (
        racer.view.seat for racer in racers if race.host_id and racer.player_id == race.host_id
    )
    return Roster(
        version=race.version,
        terms=race.terms if race.phase == "lobby" else None,
        host_id=race.host_id,
        host_seat=next(hosts, None),
        starts_ms=race.starts_ms,
        limit_ms=race.limit_ms,
        ended=race.ended_at is not None,
        void=race.void,
        rematch=waiting,
        racers=racers,
    )


def _live(race: Race, racer: Racer, game_key: str | None) -> LiveRacer:
    view = RacerView(
        seat=racer.pk,
        name=racer.name,
        role=racer.role,
        game=game_key,
        ready=racer.ready,
        place=racer.place,
        rating_change=racer.rating_change,
    )
    recorded = marks_of(race, steps_of(racer)) if racer.recording else []
    live = LiveRacer(view, racer.player_id, racer.game_id, recorded)
    if recorded and race.ended_at:
        live.advance(recorded[-1])
    return live
