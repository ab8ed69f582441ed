"""A short life of a small site, which leaves every kind of row behind."""

import time
from contextlib import contextmanager
from datetime import datetime, timedelta
from unittest.mock import patch

from django.contrib.auth.models import Group, Permission
from django.contrib.sessions.models import Session
from django.test import Client
from django.utils import timezone

from games.accounts import services
from games.accounts.lifecycle import deletion
from games.accounts.models import Player, User
from games.accounts.preferences import Preferences
from games.archive import reviewing
from games.archive.selectors import position
from games.archive.services import practise
from games.dailies import attempts
from games.events.clubs import members
from games.play import dealing
from games.play.services import expire_if_overdue
from games.play.stored import packing
from games.races.lobby import rematch, seats
from games.races.results import settling
from games.races.rivals import queue, recordings
from games.races.terms import Terms
from games.ratings.services import Pool
from leaderboards.profiles import following
from leaderboards.tally import intake
from tests.cards import won_game
from tests.events import evening
from tests.leaderboards import stories
from tests.races import racing
from tests.support import factories
from tests.support.visitor import PASSWORD

LINE = won_game()["moves"]
GUEST_SESSION = "sessionoftheguestinthisdump"


@contextmanager
def _earlier(**by):
    age, now, time_ns = timedelta(**by), timezone.datetime.now, time.time_ns

    class Earlier(datetime):
        now = staticmethod(lambda tz: now(tz) - age)

    with (
        patch.object(timezone, "datetime", Earlier),
        patch.object(time, "time_ns", lambda: time_ns() - int(age.total_seconds()) * 10**9),
    ):
        yield


# So that a test meets today what it will meet in years: deadlines passed and sweeps due.
@_earlier(days=100)
def live_through():
    operator, ada = _sign_up("Ada", "ada@example.org")
    User.objects.update(is_staff=True, is_superuser=True)
    zoe, banned, leaver = (_sign_up(name)[1] for name in ("Zoë मकड़ी", "Mallory", "Leaver"))
    (visitor := Client(SERVER_NAME="localhost")).post("/games/new/", {"suits": 2, "deal": 1})
    Session.objects.filter(pk=visitor.session.session_key).update(session_key=GUEST_SESSION)
    guest = Player.objects.get(user=None)
    services.save_preferences(zoe, Preferences(suits=2, theme="felt", watchable=False))

    won = _play_alone(ada, guest)
    _play_the_daily(ada, zoe, guest)
    _race(ada, zoe, guest, leaver, won)
    _meet(ada, zoe, banned, leaver)
    intake.tally_all()
    following.follow(ada, zoe)
    assert packing.pack_some()
    dealing.add_to_stock()

    deletion.delete(leaver)
    operator.post(
        f"/admin/accounts/player/{banned.pk}/change/", {"name": "Mallory", "banned": "on"}
    )
    (moderators := Group.objects.create(name="Moderators")).user_set.add(zoe.user)
    moderators.permissions.add(Permission.objects.get(codename="change_player"))
    zoe.user.user_permissions.add(Permission.objects.get(codename="view_player"))
    Session.objects.update(expire_date=timezone.now() + timedelta(days=36_500))


def _sign_up(name, email=""):
    browser = Client(SERVER_NAME="localhost")
    fields = {"username": name, "email": email, "password1": PASSWORD, "password2": PASSWORD}
    browser.post("/accounts/signup/", fields)
    return browser, Player.objects.get(name=name)


def _play_alone(ada, guest):
    won = stories.win(stories.solo(ada))
    reviewing.ask_for(ada, won).result()
    factories.play(guest.games.get(), ["deal"])
    every_word = [LINE[0], "undo", "redo", "deal", "restart", "resign"]
    factories.play(factories.game(guest), every_word)
    pasted = dealing.custom_deal(4, stories.known(4)["deal"])
    factories.play(factories.game(ada, pasted, practice=True), stories.known(4)["moves"][:5])
    practise(guest, won.deal, position(won, 3).view)
    return won


def _play_the_daily(ada, zoe, guest):
    stories.known_daily()
    stories.win_daily(ada)
    stories.win_daily(zoe, seconds=2)  # too fast, so it is held
    stories.lose(attempts.start(guest, 1))


def _meet(ada, zoe, removed, leaver):
    club = members.create(ada, "Café 🕷")
    for player in (zoe, removed, leaver):
        members.join(club.invitation, player)
    members.remove(club.pk, ada, removed.key)
    event = evening.event_of(ada, ada, zoe, leaver, club=club, rounds=1)
    evening.play_round(event, zoe, leaver)


def _race(ada, zoe, guest, leaver, won):
    with _earlier(hours=1):
        friendly = racing.race_of(ada, guest, leaver, undo_rule="fair")
        racing.run(friendly, ada, LINE)
        racing.run(friendly, leaver, [*LINE[:4], "resign"])
        out_of_time = racing.run(friendly, guest, LINE[:2])
    expire_if_overdue(out_of_time)
    settling.settle(friendly.pk)

    rated = racing.rated_race(ada, zoe)
    racing.run(rated, zoe, LINE[:9])
    racing.run(rated, ada, [*LINE[:3], "resign"])
    settling.settle(rated.pk)

    recordings.take_challenge(guest, won)
    against_bot = recordings.race_bot(ada, "steady", Terms(1, number=617))
    racing.run(racing.wind_on(against_bot, minutes=5), ada, LINE)
    settling.settle(against_bot.pk)
    friendly.refresh_from_db()
    waiting = rematch.ask_rematch(friendly, ada)
    seats.join(waiting.pk, zoe)
    seats.remove(waiting.pk, ada, waiting.racers.get(player=zoe).pk)
    queue.enter(zoe, Pool(4, "full"))
