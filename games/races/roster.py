"""A race as a worker holds it in memory, and the reads that fill it."""

from django.db.models import Count, F, OuterRef, Subquery
from msgspec import Struct

from games.live.batches import Batched
from games.play import timed
from games.play.models import Action, Game
from games.races.messages import Racer
from games.races.models import Entry, Race
from games.races.runs import Mark, mark_of, marks_of, steps_of

_NEWEST_SEQ = Subquery(
    Action.objects.filter(game=OuterRef("pk")).order_by("-seq").values("seq")[:1]
)


class Seat(Struct, gc=False):
    racer: Racer
    player_id: int | None
    game_id: int | None
    recorded: list[Mark]
    """The whole of a recorded run, of which only the past may be shown."""
    mark: Mark = Mark()

    def advance(self, mark: Mark) -> bool:
        """False if the mark is no news."""
        if mark.seq <= self.mark.seq:
            return False
        racer, self.mark = self.racer, mark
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
    seats: list[Seat] = []

    def seat_of(self, player_id: int | None) -> Seat | None:
        """Of a player's two seats, the one that is still in play."""
        own = [seat for seat in self.seats if player_id and seat.player_id == player_id]
        return min(own, key=lambda seat: seat.racer.status != "playing", default=None)


def _read_rosters(race_ids: list[int]) -> dict[int, Roster]:
    """The games' numbers are left to `read_mark`."""
    races = Race.objects.annotate(waiting=Count("rematch__entries")).in_bulk(race_ids)
    seats: dict[int, list[Seat]] = {race_id: [] for race_id in races}
    entries = Entry.objects.filter(race__in=seats).select_related("player")
    for entry in entries.annotate(game_key=F("game__key")):
        seats[entry.race_id].append(_seat(races[entry.race_id], entry, entry.game_key))
    return {pk: _roster(race, seats[pk], race.waiting) for pk, race in races.items()}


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


def _roster(race: Race, seats: list[Seat], waiting: int) -> Roster:
    hosts = (seat.racer.seat for seat in seats if race.host_id and seat.player_id == race.host_id)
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
        seats=seats,
    )


def _seat(race: Race, entry: Entry, game_key: str | None) -> Seat:
    racer = Racer(
        seat=entry.pk,
        name=entry.name,
        role=entry.role,
        game=game_key,
        ready=entry.ready,
        place=entry.place,
        rating_change=entry.rating_change,
    )
    recorded = marks_of(race, steps_of(entry)) if entry.recording else []
    seat = Seat(racer, entry.player_id, entry.game_id, recorded)
    if recorded and race.ended_at:
        seat.advance(recorded[-1])
    return seat
