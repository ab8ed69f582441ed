import json
from datetime import timedelta
from types import SimpleNamespace

import pytest
from django.apps import apps
from django.contrib.sessions.models import Session
from django.utils import timezone

from games.accounts import services
from games.accounts.lifecycle import deletion
from games.accounts.models import Player, User
from games.accounts.preferences import Preferences
from games.engine.cards import deck
from games.play import dealing
from games.play.models import Deal, Game
from games.play.stored import verification
from games.races.results import settling
from leaderboards.tally import intake
from tests.leaderboards import stories
from tests.races import racing
from tests.support import factories
from tests.support.streams import content_of
from tests.support.visitor import PASSWORD


def contested_deal(**more):
    deal = dealing.numbered_deal(1, 617)
    vars(deal).update(closes_at=timezone.now() + timedelta(hours=1), **more)
    return deal


def race_game(player, deal):
    return factories.game(player, deal, mode="race", starts_at=timezone.now() - timedelta(hours=1))


def download(browser):
    response = browser.post("/accounts/download/")
    assert response["Content-Disposition"] == 'attachment; filename="spiderweb.json"'
    return json.loads(content_of(response))


def test_the_download_holds_the_account_and_its_games_and_nobody_elses(person, mail_server):
    ada = person("Zoë", email="zoe@example.org")
    services.save_preferences(ada.player, Preferences(theme="felt"))
    won = factories.win(factories.game(ada.player))
    factories.win(factories.game())
    data = download(ada)
    assert (data["account"]["name"], data["account"]["email"]) == ("Zoë", "zoe@example.org")
    assert data["preferences"]["theme"] == "felt"
    [game] = data["games"]
    assert {f"Spiderweb game: {won.key}", "Result: won", "Moves:"} <= set(game)
    assert won.deal.text in " ".join(game)
    assert User.objects.get().password not in str(data)


def test_the_download_gives_away_no_deal_in_play(person):
    visitor = person()
    playing = factories.play(visitor.new_game(), ["deal"])
    sealed = factories.win(race_game(playing.player, contested_deal(shown_to="nobody")))
    data = download(visitor)
    games = {game[0].split()[-1]: game for game in data["games"]}
    assert games[playing.key][-2:] == ["Moves:", "deal"]
    assert {"Moves:", "Cards:"}.isdisjoint(games[sealed.key])
    assert not any(card in str(data).split() for card in deck(1))
    assert not any(deal.salt in str(data) for deal in Deal.objects.all())


def everything_stored():
    rows = [list(model._base_manager.values()) for model in apps.get_models()]
    return str([rows, [session.get_decoded() for session in Session.objects.all()]])


def test_deleting_an_account_leaves_nothing_personal_and_frees_the_name(person, mail_server):
    ada = person("Lovelace", email="countess@example.org")
    elsewhere = person()
    elsewhere.sign_in("Lovelace")
    player = ada.player
    factories.win(factories.game(player))
    factories.play(factories.game(player), ["deal"])
    assert ada.post("/accounts/delete/", {"password": "wrong"}).status_code == 400
    assert ada.post("/accounts/delete/").status_code == 400
    personal = ("Lovelace", "lovelace", "countess", player.key)
    assert all(word in everything_stored() for word in personal)
    assert ada.post("/accounts/delete/", {"password": PASSWORD}).status_code == 302
    assert not any(word in everything_stored() for word in personal)
    assert (Game.objects.count(), Deal.objects.count()) == (0, 0)
    assert (ada.player, elsewhere.player) == (None, None)
    assert person("Lovelace").player != player


def test_a_guest_who_deletes_their_account_leaves_a_rivals_race_whole(person):
    visitor, rival = person(), person("Grace")
    guest, grace = visitor.new_game().player, rival.player
    race = racing.race_of(guest, grace)
    own = racing.run(race, guest, ["deal"])
    racing.run(race, grace, racing.LINE)
    visitor.post("/accounts/delete/")
    settling.settle(race.pk)
    assert racing.places(race) == {"Grace": 1, "Deleted player": 2}
    assert not any(map(verification.faults, Game.objects.all()))
    assert Player.objects.get(pk=guest.pk).is_guest is False
    for path in (f"/races/{race.key}/", f"/games/{own.key}/replay/"):
        page = rival.get(path)
        assert (page.status_code, guest.name in page.text) == (200, False)
    assert visitor.new_game().player != guest


@pytest.mark.django_db(transaction=True)
def test_others_can_move_while_an_account_with_many_games_is_deleted(monkeypatch):
    ada, rival = factories.member("Ada"), factories.game()
    for _ in range(5):
        factories.play(factories.game(ada), ["deal"])
    left = []

    def move_during_a_rest(seconds):
        racing.together(lambda: factories.play(rival, ["deal"]))
        left.append(ada.games.count())

    monkeypatch.setattr("games.play.players._GAMES_A_DELETE", 2)
    monkeypatch.setattr("games.play.players.time", SimpleNamespace(sleep=move_during_a_rest))
    deletion.delete(ada)
    assert (left, rival.seq, list(Game.objects.all())) == ([3, 1], 2, [rival])


def test_a_deleted_player_leaves_the_daily_board(person):
    ada = person("Lovelace")
    stories.known_daily()
    intake.catch_up(stories.win_daily(ada.player).player)
    assert "Lovelace" in person().get("/daily/1/").text
    ada.post("/accounts/delete/", {"password": PASSWORD})
    assert "Lovelace" not in person().get("/daily/1/").text
    assert (Game.objects.count(), Deal.objects.count()) == (0, 1)


def test_a_deal_that_someone_else_plays_outlives_the_account(person):
    visitor = person()
    original = visitor.new_game()
    copy = factories.game(deal=original.deal, practice=True)
    visitor.post("/accounts/delete/")
    assert list(Game.objects.select_related("deal")) == [copy]


@pytest.mark.parametrize("path", ["/accounts/download/", "/accounts/delete/"])
def test_a_stranger_has_nothing_to_download_or_delete(person, path):
    assert person().post(path).status_code == 403
    assert not Player.objects.exists()
