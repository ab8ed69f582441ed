"""Short ways to set up an event and play it through."""

from datetime import timedelta
from unittest.mock import patch

from django.utils import timezone

from games.events import entrants, hosting, rounds, sweeps
from games.events.models import Event, Round
from games.events.results.standings import standings_of
from games.play import dealing
from games.play.models import Game
from games.races.results import settling
from games.races.terms import Terms
from tests.races import racing
from tests.support import factories

LINE = racing.LINE


def guests(*names):
    return [factories.guest(name) for name in names]


def event_of(host, *players, **plan):
    """A lobby. Its host does not race unless they are among the players."""
    plan = {"name": "Friday", "rounds": 3, "break_seconds": 30, "terms": Terms(1)} | plan
    event = hosting.create(Event(**plan), host, plays=False)
    for player in players:
        entrants.join(event.pk, player)
    return fresh(event)


def fresh(event):
    event.refresh_from_db()
    return event


def known_deal():
    """Rounds that start in this block are dealt the cards that `LINE` wins."""
    return patch.object(dealing, "fresh_deal", lambda suits: dealing.numbered_deal(suits, 617))


def start(event, minutes_ago=5):
    with known_deal():
        rounds.start(fresh(event))
    return racing.wind_on(race_of(event), minutes=minutes_ago)


def race_of(event):
    return Round.objects.get(event=event, number=fresh(event).rounds_started).race


def play_round(event, *order):
    """Those named finish in this order, and everyone else resigns with no move."""
    race = start(event)
    for count, player in enumerate(reversed(order), 1):
        racing.run(race, player, [*LINE[: 12 * count], "resign"])
    for game in Game.objects.filter(racer__race=race, status="playing"):
        factories.play(game, ["resign"])
    return sweep(event)


def sweep(event):
    """What the workers do in the next few seconds."""
    for race_id in rounds.under_way().values_list("race", flat=True):
        settling.settle(race_id)
    with known_deal():
        sweeps.move_events_on()
    return fresh(event)


def make_due(event):
    Event.objects.filter(pk=event.pk).update(next_at=timezone.now() - timedelta(seconds=1))


def table(event):
    return [(each.place, each.who.name, each.points) for each in standings_of(fresh(event))]


def listen(visitor, key, url=None):
    return visitor.socket(f"/ws/events/{key}/", url)


def until_event(socket, **fields):
    def fits(message):
        return message["type"] == "event" and fields.items() <= message.items()

    return socket.until(fits)
