"""An event as a worker holds it in memory, read in a fixed number of queries."""

from msgspec import Struct

from games.events.live.messages import EventMessage, Line, Own, Replay
from games.events.models import Entrant, Event, Placing, Round
from games.events.results.standings import standings_of
from games.play import access
from games.play.clock import now_ms, to_ms

_REPLAYS_TRIED = 5


class Snapshot(Struct, gc=False):
    version: int
    message: EventMessage
    text: str
    due_ms: int | None
    host_ids: set[int]
    member_ids: set[int] | None
    """None if it is not a club's event."""
    entrant_ids: list[int]
    """Of the lines of the standings."""
    own: dict[int, tuple[str, int | None, str | None]]
    """Each player's status, line and game."""

    def admits(self, player_id: int | None) -> bool:
        return self.member_ids is None or player_id in self.member_ids

    def own_fields(self, player_id: int | None) -> Own:
        status, line, game = self.own.get(player_id or 0, (None, None, None))
        return Own(
            you=game,
            status=status,
            line=line,
            entrants=self.entrant_ids if player_id in self.host_ids else None,
            next_ms=self.due_ms and max(self.due_ms - now_ms(), 0),
        )


def read_snapshot(event_id: int) -> Snapshot | None:
    event = Event.objects.select_related("club").filter(pk=event_id).first()
    if not event:
        return None
    table = standings_of(event)
    lines = {standing.who.pk: index for index, standing in enumerate(table)}
    last = Round.objects.filter(event=event, number=event.rounds_started)
    games = dict(Placing.objects.filter(round__in=last).values_list("entrant", "game__key"))
    # Of a player's two lines, the one that is in comes last, and so stands.
    entrants = sorted(
        event.entrants.values_list("pk", "player", "status"),
        key=lambda row: row[2] == Entrant.Status.IN,
    )
    latest = [standing.scores[-1] if standing.scores else None for standing in table]
    message = EventMessage(
        phase=event.phase,
        round=event.rounds_started,
        rounds=event.rounds,
        race=last.values_list("race__key", flat=True).first(),
        standings=[Line(each.who.name, each.points, each.place) for each in table],
        gains=[score.points if score else 0 for score in latest],
        playing=sum(status == Entrant.Status.IN for *_, status in entrants),
        held=event.held,
        replay=_replay(event) if event.rounds_scored and event.phase != "round" else None,
        plan=event.plan,
    )
    return Snapshot(
        version=event.version,
        message=message,
        text=message.text(),
        due_ms=to_ms(event.next_at) if event.next_at else None,
        host_ids=event.host_ids,
        member_ids=set(event.club.members.values_list("pk", flat=True)) if event.club else None,
        entrant_ids=list(lines),
        own={player: (status, lines.get(pk), games.get(pk)) for pk, player, status in entrants},
    )


def _replay(event: Event) -> Replay | None:
    placings = Placing.objects.filter(round__event=event, round__number=event.rounds_scored)
    placed = placings.exclude(place=None).exclude(entrant__status=Entrant.Status.REMOVED)
    best = placed.select_related("game__player", "game__deal").order_by("place", "pk")
    for placing in best[:_REPLAYS_TRIED]:
        if placing.place and access.is_open_to_onlookers(game := placing.game):
            return Replay(game.player.name, placing.place, game.key)
    return None
