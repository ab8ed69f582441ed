from datetime import timedelta
from unittest.mock import patch

import pytest
from django.contrib.sessions.models import Session
from django.utils import timezone

from games.accounts import sweeps
from games.accounts.models import Player
from games.accounts.sessions.players import players_of_sessions
from games.play import players
from games.play.models import Action, Deal, Game
from tests.leaderboards import stories
from tests.races import racing
from tests.support import factories


def after(days):
    return patch("django.utils.timezone.now", return_value=timezone.now() + timedelta(days=days))


def sweep_after(days):
    with after(days):
        sweeps.clear_idle_guests()


@pytest.mark.parametrize("actions", [[], ["resign"]])
def test_a_guest_who_never_moved_is_cleared_after_a_week_and_can_come_back(person, actions):
    visitor = person()
    factories.play(visitor.new_game(), actions)
    sweep_after(6)
    assert Player.objects.exists()
    sweep_after(8)
    assert not any(model.objects.exists() for model in (Player, Game, Deal, Action))
    assert visitor.new_game().player.is_guest


def test_a_guest_who_moved_keeps_even_their_untouched_games(person):
    visitor = person()
    factories.play(visitor.new_game(), ["deal"])
    Game.objects.update(seq=0, moves=0)  # as after a crash, when the summary lags behind the log
    visitor.new_game()
    sweep_after(400)
    assert visitor.player.games.count() == 2


def test_members_and_guests_in_a_lobby_or_a_race_are_never_cleared(person):
    person("Ada").new_game()
    host, waiting, *racers = (person().new_game().player for _ in range(4))
    racing.lobby_of(host, waiting)
    racing.race_of(*racers)
    sweep_after(400)
    assert (Player.objects.count(), Game.objects.count()) == (5, 7)


def test_a_guest_who_only_looked_at_the_daily_is_cleared_and_the_daily_stays(person):
    stories.known_daily()
    person().post("/daily/1/play/")
    assert Game.objects.exists()
    sweep_after(8)
    assert (Player.objects.count(), Game.objects.count(), Deal.objects.count()) == (0, 0, 1)


def test_a_page_or_a_socket_puts_the_clearing_off(person):
    reader, sitter = person(), person()
    reader.new_game(), sitter.new_game()
    with after(6):
        reader.get("/")
        players_of_sessions([sitter.session.session_key])
    sweep_after(12)
    assert Player.objects.count() == 2
    sweep_after(14)
    assert Player.objects.count() == 0


def test_a_sweep_takes_one_batch_and_those_who_stay_do_not_block_the_next(person, monkeypatch):
    monkeypatch.setattr(sweeps, "GUESTS_A_SWEEP", 2)
    for actions in (["deal"], ["deal"], [], [], []):
        factories.play(person().new_game(), actions)
    left = []
    for _ in range(3):
        sweep_after(8)
        left.append(Player.objects.count())
    assert left == [5, 3, 2]


def test_expired_sessions_go_a_batch_at_a_time(person, monkeypatch):
    monkeypatch.setattr(sweeps, "SESSIONS_A_SWEEP", 2)
    for _ in range(3):
        person().new_game()
    left = []
    for days in (364, 366, 366):
        with after(days):
            sweeps.clear_expired_sessions()
        left.append(Session.objects.count())
    assert left == [3, 1, 0]


def test_a_guest_goes_with_their_games_once_their_cookie_has_expired(person):
    lost, regular, member = person(), person(), person("Ada")
    for visitor in (lost, regular, member):
        factories.play(visitor.new_game(), ["deal"])
    sweep_after(8)
    with after(20):
        regular.get("/")
    left = []
    for days in (364, 368):
        with after(days):
            sweeps.delete_lost_guests()
        left.append((Player.objects.count(), Game.objects.count()))
    assert left == [(3, 3), (2, 2)]
    assert regular.player.games.exists()


def test_anyones_untouched_solo_games_go_after_a_week(person):
    ada = person("Ada")
    ada.new_game()
    factories.play(ada.new_game(), ["resign"])
    begun = factories.play(ada.new_game(), ["deal"])
    Game.objects.update(moves=0)  # as after a crash, when the summary lags behind the log
    daily = factories.game(ada.player, mode="daily")
    with after(6):
        players.delete_untouched_solo_games()
    assert Game.objects.count() == 4
    with after(8):
        players.delete_untouched_solo_games()
    assert (set(Game.objects.all()), Deal.objects.count()) == ({begun, daily}, 2)
