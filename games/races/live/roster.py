"""A race as a worker holds it in memory, and the reads that fill it."""

from django.db.models import Count, F, Q
from django.utils import translation
from msgspec import Struct, field

from games.live.batches import Batched
from games.races import selectors
from games.races.live.messages import RacerView
from games.races.models import MOST_RACERS, Race, Racer
from games.races.timeline import Mark, current_marks, recorded_marks, stored_marks


class LiveRacer(Struct, gc=False):
    view: RacerView
    player_id: int | None
    game_id: int | None
    recorded: list[Mark]
    """The whole of a recording, of which only the past may be shown."""
    goal_runs: int
    mark: Mark = Mark()
    reached_ms: list[int] = field(default_factory=lambda: [0])
    """When each figure of progress was first heard of."""

    def advance(self, mark: Mark) -> bool:
        """False if the mark is no news."""
        if mark.seq <= self.mark.seq or self.mark.status != "playing":
            return False
        mark = mark.judged(self.goal_runs)
        racer, self.mark = self.view, mark
        racer.status, racer.progress = mark.status, mark.progress
        racer.runs, racer.moves = mark.runs, mark.moves
        racer.time_ms = None if mark.status == "playing" else mark.ms
        self.reached_ms += [mark.ms] * (mark.progress + 1 - len(self.reached_ms))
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
    scored: int = 0
    is_rematch: bool = False
    racers: list[LiveRacer] = []

    @property
    def is_large(self) -> bool:
        """More than a lobby holds, as in an event's round."""
        return len(self.racers) > MOST_RACERS

    def racer_of(self, player_id: int | None) -> LiveRacer | None:
        """Of a player's two seats, the one that is still in play."""
        own = [racer for racer in self.racers if player_id and racer.player_id == player_id]
        return min(own, key=lambda racer: racer.view.status != "playing", default=None)


def _read_rosters(race_ids: list[int]) -> dict[int, Roster]:
    """The games' numbers are left to `read_mark`."""
    waiting = Count("rematch__racers", filter=Q(rematch__racers__waits_until__isnull=False))
    races = Race.objects.annotate(waiting=waiting, before=F("previous")).in_bulk(race_ids)
    racers: dict[int, list[LiveRacer]] = {race_id: [] for race_id in races}
    stored = Racer.objects.filter(race__in=racers).select_related("player", "source__player")
    with translation.override(None):  # one message goes to all, whose pages translate the names
        named = selectors.told_apart(stored.annotate(game_key=F("game__key")))
    for racer in named:
        lanes = racers[racer.race_id]
        lanes.append(_live(races[racer.race_id], racer, racer.game_key, len(lanes)))
    return {pk: _roster(race, racers[pk], race.waiting, race.before) for pk, race in races.items()}


read_roster = Batched(_read_rosters)
read_mark = Batched(current_marks)


def _roster(race: Race, racers: list[LiveRacer], waiting: int, before: int | None) -> Roster:
    hosts = (
        racer.view.seat for racer in racers if race.host_id and racer.player_id == race.host_id
    )
    is_rematch = before is not None and race.phase == "lobby"
    with translation.override("en"):  # for programs; each page words them in its own language
        terms = race.terms.words
    return Roster(
        version=race.version,
        terms=terms if race.phase == "lobby" else None,
        host_id=race.host_id,
        host_seat=next(hosts, None),
        starts_ms=race.starts_ms,
        limit_ms=race.terms.limit_ms,
        ended=race.ended_at is not None,
        void=race.void,
        rematch=waiting,
        scored=selectors.placed_in_series(race).count() if is_rematch else 0,
        is_rematch=is_rematch,
        racers=racers,
    )


def _live(race: Race, racer: Racer, game_key: str | None, lane: int) -> LiveRacer:
    view = RacerView(
        seat=racer.pk,
        name=racer.name,
        role=racer.role,
        game=game_key,
        ready=racer.ready,
        place=racer.place,
        rating_change=racer.rating_change,
        lane=lane,
    )
    recorded = recorded_marks(race, racer) if racer.recording else []
    live = LiveRacer(view, racer.player_id, racer.game_id, recorded, race.terms.goal_runs)
    if race.ended_at and (marks := recorded or stored_marks(racer)):
        live.advance(marks[-1])
    return live
