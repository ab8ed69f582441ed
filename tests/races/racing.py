"""Short ways to set up and follow a race."""

from concurrent.futures import ThreadPoolExecutor
from datetime import timedelta
from itertools import accumulate
from threading import Barrier
from unittest.mock import patch

from django.db import connection, transaction
from django.db.models import F

from games.engine import state as engine
from games.play import dealing
from games.play.models import Deal, Game
from games.races import creating
from games.races.lobby import seats, start
from games.races.models import Race, Seek
from games.races.results import settling
from games.races.rivals import queue
from games.races.terms import Terms
from games.ratings.services import Pool
from tests.cards import won_game
from tests.support import factories

DEAL = won_game()["deal"]
LINE = won_game()["moves"]
"""A win of one-suit deal 617, on which these races are run."""
FIRST_RUN = next(
    count
    for count, state in enumerate(accumulate(LINE, engine.apply, initial=engine.start(DEAL)))
    if state.view.runs
)
"""How many of its moves complete a run."""


def lobby_of(host, *others, listed=False, **terms):
    race = seats.create(host, Terms(**{"suits": 1, "number": 617} | terms), listed=listed)
    for player in others:
        seats.join(race.pk, player)
    race.refresh_from_db()
    return race


def race_of(*players, **terms):
    """A race with a third of its time gone: five minutes of a full game."""
    race = lobby_of(*players, **terms)
    start.start_lobby(race.pk, players[0])
    return wind_on(race, minutes=race.minutes / 3)


def rated_race(*players, opened=True, format="full"):
    for player in players:
        queue.enter(player, Pool(1, format))
    Seek.objects.update(created_at=F("created_at") - timedelta(minutes=1))  # any gap will do
    with patch.object(dealing, "fresh_deal", lambda suits: dealing.numbered_deal(suits, 617)):
        queue.pair_up()
    race = Race.objects.latest("pk")
    race.deal.games.update(opened=opened)
    return wind_on(race, minutes=race.minutes / 3) if opened else race


@transaction.atomic  # or a running server would settle it before the moves are in
def sprinted(*players, moves=40, step_ms=0, kind="now"):
    """A sprint that is over, on cards that were fresh to them."""
    deal = dealing.numbered_deal(1, 617)
    deal.kind, deal.number = Deal.Kind.FRESH, None
    race = creating.create_race(
        Terms(1, "sprint"), players, deal, creating.after_countdown(), kind=kind
    )
    race = wind_on(race, minutes=4)
    for player in players:
        run(race, player, LINE[:moves], step_ms or 170_000 // moves)
    settling.settle(race.pk)
    return race


@transaction.atomic  # or a running server would see it half moved
def wind_on(race, **time):
    """Let time pass, by moving a started race into the past."""
    passed = timedelta(**time)
    Race.objects.filter(pk=race.pk).update(
        starts_at=F("starts_at") - passed, due_at=F("due_at") - passed
    )
    race.refresh_from_db()
    Deal.objects.filter(pk=race.deal_id).update(closes_at=F("closes_at") - passed)
    Game.objects.filter(deal=race.deal_id).update(
        starts_at=F("starts_at") - passed, deadline=F("deadline") - passed
    )
    return Race.objects.get(pk=race.pk)


def game_of(race, player):
    return Game.objects.get(racer__race=race, player=player)


def run(race, player, actions, step_ms=1000):
    """Play from the race's start, one action for each `step_ms`."""
    return factories.play(game_of(race, player), actions, race.starts_ms + step_ms, step_ms)


def places(race):
    return {racer.name: racer.place for racer in race.racers.all()}


def listen(visitor, key, url=None):
    return visitor.socket(f"/ws/races/{key}/", url)


def until_race(socket, condition=lambda race: True):
    return socket.until(lambda message: message["type"] == "race" and condition(message))


def until_phase(socket, phase):
    return until_race(socket, lambda race: race["phase"] == phase)


def column(race, field):
    return [racer[field] for racer in race["racers"]]


def gather(site, count=2, **fields):
    """A lobby, through the forms. The first visitor is its host."""
    host, *others = visitors = [site.visitor() for _ in range(count)]
    key = host.create("/races/new/", **{"suits": 1, "deal": 617} | fields)
    for visitor in others:
        assert visitor.create(f"/races/{key}/join/") == key
    return key, visitors


def start_now(key):
    """Start a lobby with no countdown. No open socket hears of it."""
    race = Race.objects.get(key=key)
    with patch.object(creating, "COUNTDOWN_MS", 0):
        start.start_lobby(race.pk, race.host)
    return [racer.game.key for racer in race.racers.all()]


def together(*calls):
    """Run the calls at the same moment, each on its own thread and connection."""
    line = Barrier(len(calls))

    def call_on_cue(call):
        line.wait()
        try:
            return call()
        finally:
            connection.close()

    with ThreadPoolExecutor(len(calls)) as threads:
        return list(threads.map(call_on_cue, calls))
