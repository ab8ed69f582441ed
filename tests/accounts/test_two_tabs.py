"""One tab signs in or deletes the account, while another is making something."""

from concurrent.futures import ThreadPoolExecutor
from functools import partial

from django.utils import timezone

from games.accounts.lifecycle import deletion
from games.accounts.lifecycle.signing_in import sign_in
from games.accounts.models import Player
from games.accounts.preferences import Preferences
from games.accounts.services import save_preferences
from games.accounts.sweeps import clear_idle_guests
from games.play import dealing
from games.play.models import Game
from games.races.lobby import start
from tests.races.racing import lobby_of, together
from tests.support import factories
from tests.support.visitor import PASSWORD


def test_a_game_dealt_while_another_tab_signs_in_belongs_to_the_account(person, monkeypatch):
    ada, visitor, deal = factories.member("Ada"), person(), dealing.numbered_deal
    guest = visitor.new_game().player

    def deal_while_signing_in(*choice):
        sign_in(ada.user, guest)
        return deal(*choice)

    monkeypatch.setattr(dealing, "numbered_deal", deal_while_signing_in)
    assert visitor.new_game().player == ada


def test_a_game_dealt_while_another_tab_deletes_the_account_goes_with_it(person, monkeypatch):
    visitor, deal = person("Ada"), dealing.numbered_deal

    def deal_while_deleting(*choice):
        deletion.delete(Player.objects.get())
        return deal(*choice)

    monkeypatch.setattr(dealing, "numbered_deal", deal_while_deleting)
    assert visitor.post("/games/new/", {"suits": 1, "deal": 617}).status_code == 302
    assert not Game.objects.exists()


def test_settings_saved_just_after_a_deletion_open_no_games_to_watchers(db):
    ada = factories.member("Ada")
    deletion.delete(Player.objects.get())
    save_preferences(ada, Preferences(suits=2, watchable=True))
    assert Player.objects.values_list("choices", "watchable").get() == ({}, False)


def test_the_guest_is_cleared_away_later_with_nothing_left_behind(db):
    ada, guest = factories.member("Ada"), factories.guest()
    sign_in(ada.user, guest)
    late = factories.game(guest)
    Player.objects.filter(pk=guest.pk).update(kept_until=timezone.now())
    clear_idle_guests()
    assert (Player.objects.get(), ada.games.get()) == (ada, late)


def test_a_race_that_starts_during_a_sign_in_gives_the_account_its_game(site):
    ada, host = factories.member("Ada"), factories.member("Host")
    for _ in range(12):
        race = lobby_of(host, guest := factories.guest())
        together(partial(start.start_lobby, race.pk, host), partial(sign_in, ada.user, guest))
        seats = race.racers.values_list("player__name", "game__player__name")
        assert sorted(seats) == [("Ada", "Ada"), ("Host", "Host")]


def test_deleting_an_account_from_several_tabs_at_once_deletes_it(site):
    visitor = site.visitor().sign_up("Ada")
    visitor.new_game(deal=617)
    tabs = [site.visitor() for _ in range(4)]
    for tab in tabs:
        tab.http.cookies.update(visitor.http.cookies)
    with ThreadPoolExecutor(4) as threads:
        answers = threads.map(lambda tab: tab.post("/accounts/delete/", password=PASSWORD), tabs)
        statuses = {answer.status_code for answer in answers}
    assert 302 in statuses
    assert max(statuses) < 500
    assert Player.objects.get().deleted
    assert not Game.objects.exists()
