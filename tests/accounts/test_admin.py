import pytest
from django.contrib import admin
from django.contrib.admin.models import LogEntry
from django.contrib.auth.models import Permission
from django.urls import reverse
from django.utils import timezone

from games.accounts import services
from games.accounts.models import Player, User
from games.play.models import Game
from tests.support import factories
from tests.support.visitor import PASSWORD


@pytest.fixture
def operator(person):
    browser = person("Operator")
    User.objects.update(is_staff=True, is_superuser=True)
    return browser


def page_of(player, action="change"):
    return f"/admin/accounts/player/{player.pk}/{action}/"


def test_the_admin_has_no_sign_in_form_of_its_own_to_guess_at(person, operator):
    stranger = person()
    page = stranger.get("/admin/accounts/player/", follow=True)
    assert page.redirect_chain[-1][0] == "/accounts/login/?next=/admin/accounts/player/"
    stranger.post("/admin/login/", {"username": "Operator", "password": PASSWORD})
    assert stranger.player is None
    refused = person("Ada").get("/admin/", follow=True)
    assert (refused.status_code, "for its administrators" in refused.text) == (403, True)


def test_the_operator_finds_and_renames_a_player(person, operator):
    player = person("Паук").player
    for term in (" пАУ ", player.key):
        found = operator.get("/admin/accounts/player/", {"q": term}).context["cl"].result_list
        assert list(found) == [player]
    assert "That name is taken." in operator.post(page_of(player), {"name": "operator"}).text
    assert "look like a guest" in operator.post(page_of(player), {"name": "Guest 1"}).text
    operator.post(page_of(player), {"name": " Ada "})
    player.refresh_from_db()
    assert player.name == "Ada"
    assert person().sign_in("ada").status_code == 302


def test_a_search_finds_members_by_any_part_of_a_name_and_guests_by_its_start(operator):
    wanted = {factories.member("Ada"), factories.member("Adam"), factories.guest("ADAIR")}
    wanted.add(factories.member("Nada"))
    factories.guest("Vlada")
    found = operator.get("/admin/accounts/player/", {"q": "ada"}).context["cl"].result_list
    assert set(found) == wanted


def test_a_banned_player_is_told_so_and_can_only_take_their_data_and_leave(person, operator):
    ada = person("Ada")
    operator.post(page_of(ada.player), {"name": "Ada", "banned": "on"})
    for path, fields in [("/games/new/", {"suits": 1}), ("/accounts/", {"name": "Other"})]:
        refused = ada.post(path, fields)
        assert (refused.status_code, "has banned you" in refused.text) == (403, True)
    assert "has banned you" in ada.get("/accounts/").text
    assert ada.post("/accounts/download/").status_code == 200
    assert ada.post("/accounts/delete/", {"password": PASSWORD}).status_code == 302


def test_a_banned_guest_gains_nothing_by_signing_up_or_in(person):
    person("Ada")
    first, second = person(), person()
    for visitor in (first, second):
        services.set_banned(visitor.new_game().player, True)
    first.sign_up("Grace")
    second.sign_in("Ada")
    assert first.player.banned
    assert (second.player.banned, second.player.games.count()) == (False, 0)


def test_the_operator_deletes_a_player_as_they_would_themselves(person, operator):
    player = person("Lovelace").player
    factories.win(factories.game(player))
    operator.post(page_of(player), {"name": "Lovelace", "banned": "on"})
    assert "Races stay" in operator.get(page_of(player, "delete")).text
    operator.post(page_of(player, "delete"), {"post": "yes"})
    assert Player.objects.get(pk=player.pk).deleted
    assert (Game.objects.count(), User.objects.count(), LogEntry.objects.count()) == (0, 1, 0)


def test_no_page_of_the_admin_shows_a_deal(operator):
    game = factories.win(factories.game(factories.member("Ada"), ranked=True))
    game.deal.closes_at = timezone.now().replace(year=9000)
    game.deal.save()
    factories.play(factories.game(deal=game.deal, ranked=True), ["deal"])
    paths = []
    for model in admin.site._registry:
        name = f"admin:{model._meta.app_label}_{model._meta.model_name}"
        paths.append(reverse(f"{name}_changelist"))
        for row in model.objects.all():
            paths += [reverse(f"{name}_{page}", args=[row.pk]) for page in ("change", "delete")]
    assert len(paths) > 3
    for path in paths:
        page = operator.get(path, follow=True).text
        assert game.deal.text[:20] not in page, path
        assert game.deal.salt not in page, path


def test_an_unknown_ruling_leads_back_to_the_list_of_results(operator):
    response = operator.get("/admin/leaderboards/result/", {"ruling__exact": "he\0ld"})
    assert response.url == "/admin/leaderboards/result/?e=1"


def test_a_member_is_made_an_administrator_and_the_last_one_stays(person, operator):
    ada, boss = person("Ada"), operator.player
    assert operator.post("/accounts/delete/", {"password": PASSWORD}).status_code == 409
    assert operator.post(page_of(boss, "delete"), {"post": "yes"}).status_code == 403
    assert "last administrator" in operator.post(page_of(boss), {"name": "Operator"}).text

    operator.post(page_of(ada.player), {"name": "Ada", "administrator": "on"})
    assert ada.get("/admin/accounts/player/").status_code == 200
    assert operator.post("/accounts/delete/", {"password": PASSWORD}).status_code == 302


def test_a_moderator_cannot_make_administrators(person, operator):
    moderator = person("Mo")
    User.objects.filter(username="Mo").update(is_staff=True)
    moderator.player.user.user_permissions.add(Permission.objects.get(codename="change_player"))
    fields = {"name": "Mo", "administrator": "on"}
    assert moderator.post(page_of(moderator.player), fields).status_code == 302
    assert not User.objects.get(username="Mo").is_superuser
