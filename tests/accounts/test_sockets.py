"""Accounts on a real server: requests that arrive together, and sockets that must close."""

from concurrent.futures import ThreadPoolExecutor
from threading import Barrier

from games.accounts.models import Player, User
from games.live.consumer import FORBIDDEN, RECONNECT
from games.play.models import Game
from tests.accounts.test_passwords import TWICE, link_in
from tests.support.visitor import PASSWORD


def at_once(site, visitor, path, **fields):
    """Post from four tabs that hold the same cookies. Gives each tab and its answer."""
    visitor.get("/accounts/login/")
    tabs = [site.visitor() for _ in range(4)]
    together = Barrier(len(tabs))

    def post(tab):
        tab.http.cookies.update(visitor.http.cookies)
        together.wait()
        return tab, tab.post(path, **fields)

    with ThreadPoolExecutor(len(tabs)) as threads:
        return list(threads.map(post, tabs))


def may_play(visitor, key):
    return visitor.table(key).do("deal")["type"] == "state"


def test_first_posts_at_once_make_one_guest_who_owns_every_game(site):
    answers = at_once(site, site.visitor(), "/games/new/", suits=1, deal=617)
    assert (Player.objects.count(), Game.objects.count()) == (1, 4)
    for (tab, _), game in zip(answers, Game.objects.all(), strict=True):
        assert may_play(tab, game.key)
        assert "ticket" not in tab.http.cookies


def test_sign_ins_at_once_keep_the_guests_game(site):
    site.visitor().sign_up("Ada")
    guest = site.visitor()
    key = guest.new_game(deal=617)
    for tab, answer in at_once(site, guest, "/accounts/login/", login="Ada", password=PASSWORD):
        assert answer.status_code == 302
        assert may_play(tab, key)
    assert Player.objects.filter(deleted=False).count() == 1


def test_sign_ups_at_once_make_one_account_that_has_the_guests_game(site):
    guest = site.visitor()
    key = guest.new_game(deal=617)
    fields = {"username": "Ada", "password1": PASSWORD, "password2": PASSWORD}
    for tab, answer in at_once(site, guest, "/accounts/signup/", **fields):
        assert answer.status_code == 302
        assert may_play(tab, key)
    assert Game.objects.get().player.user == User.objects.get()


def two_browsers(site):
    here = site.visitor().sign_up("Ada")
    there = site.visitor().sign_in("Ada")
    return here, there, here.new_game(deal=617)


def test_signing_out_closes_that_browsers_sockets_alone(site):
    here, there, key = two_browsers(site)
    own, other = here.table(key), there.table(key)
    here.post("/accounts/logout/")
    assert own.close_code() == RECONNECT
    assert other.do("deal")["type"] == "state"
    assert not may_play(here, key)


def test_a_new_password_closes_the_other_browsers_sockets(site):
    here, there, key = two_browsers(site)
    other = there.table(key)
    here.post("/accounts/password/change/", oldpassword=PASSWORD, **TWICE)
    assert other.close_code() == RECONNECT
    assert (may_play(here, key), may_play(there, key)) == (True, False)


def test_a_reset_closes_the_other_browsers_sockets(site):
    thief = site.visitor().sign_up("Ada")
    table = thief.table(key := thief.new_game(deal=617))
    ada = site.visitor()
    link = link_in(site.run("reset_password", "ada").stdout)
    ada.post(ada.get(link).headers["location"], **TWICE)
    assert table.close_code() == RECONNECT
    assert (may_play(ada, key), may_play(thief, key)) == (True, False)


def test_deleting_the_account_closes_its_sockets_and_its_spectators(site):
    here, there, key = two_browsers(site)
    other = there.table(key)
    other.do("deal")
    spectator = site.visitor().table(key)
    here.post("/accounts/delete/", password=PASSWORD)
    assert (other.close_code(), spectator.close_code()) == (RECONNECT, RECONNECT)
    assert there.socket(f"/ws/games/{key}/").close_code() == FORBIDDEN


def test_a_ban_stops_a_game_in_play_and_lifting_it_gives_the_game_back(site):
    operator = site.visitor().sign_up("Operator")
    User.objects.update(is_staff=True, is_superuser=True)
    guest = site.visitor()
    table = guest.table(key := guest.new_game(deal=617))
    player = Game.objects.get().player
    page = f"/admin/accounts/player/{player.pk}/change/"
    operator.post(page, name=player.name, banned="on")
    assert table.close_code() == RECONNECT
    refused = guest.socket(f"/ws/games/{key}/")
    assert refused.close_code() == FORBIDDEN
    assert "banned" in refused.connection.close_reason
    operator.post(page, name=player.name)
    assert may_play(guest, key)
