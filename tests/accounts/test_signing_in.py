from datetime import timedelta
from unittest.mock import patch

import pytest
from allauth.account.urls import urlpatterns as all_of_allauth
from django.contrib.sessions.models import Session
from django.core.management import CommandError, call_command
from django.utils import timezone

from games.accounts import identity, services
from games.accounts.models import Player, User
from games.accounts.preferences import Preferences
from games.live.throttle import Limit
from games.play.models import Game
from spider_site import account_settings
from tests.support.services import free_port
from tests.support.visitor import PASSWORD


def test_signing_up_keeps_the_guests_games_and_preferences_and_offers_their_name(person):
    visitor = person()
    game = visitor.new_game()
    services.save_preferences(game.player, Preferences(theme="felt"))
    assert "Guest" not in str(visitor.get("/accounts/signup/").context["form"])
    services.rename(game.player, "Ada")
    assert 'value="Ada"' in visitor.get("/accounts/signup/").text
    visitor.sign_up("Ada")
    ada = visitor.player
    assert (ada.is_guest, ada.preferences.theme, ada.kept_until) == (False, "felt", None)
    assert list(ada.games.all()) == [game]


def test_signing_in_adds_the_guests_games_and_keeps_private_ones_private(person):
    first = person("Ada").new_game()
    services.save_preferences(first.player, Preferences(theme="dark"))
    visitor = person()
    second = visitor.new_game()
    services.save_preferences(second.player, Preferences(theme="felt", watchable=False))
    visitor.sign_in("Ada")
    ada = Player.objects.get(deleted=False)
    assert set(ada.games.all()) == {first, second}
    assert ada.preferences == Preferences(theme="dark", watchable=False)


def test_an_account_without_preferences_takes_the_guests(person):
    person("Ada")
    visitor = person()
    services.save_preferences(visitor.new_game().player, Preferences(suits=4))
    visitor.sign_in("Ada")
    assert visitor.player.preferences.suits == 4


def test_after_signing_out_the_browser_owns_nothing(person):
    visitor = person()
    visitor.get("/accounts/login/")
    game = visitor.new_game()
    visitor.sign_up("Ada")
    visitor.post("/accounts/logout/")
    assert visitor.player is None
    assert visitor.new_game().player != game.player


@pytest.mark.parametrize("path", ["/accounts/login/", "/accounts/signup/"])
@pytest.mark.parametrize(
    ("referrer", "back"),
    [
        ("http://testserver/races/abc/?a=1", "/races/abc/?a=1"),
        ("http://testserver/accounts/password/reset/", None),
        ("http://elsewhere.example/races/abc/", None),
        ("http://[", None),
    ],
)
def test_the_form_remembers_the_page_that_the_visitor_came_from(person, path, referrer, back):
    page = person().get(path, headers={"Referer": referrer}, follow=True)
    assert page.context["redirect_field_value"] == back


@pytest.mark.parametrize("elsewhere", ["https://elsewhere.example/", "//elsewhere.example/"])
def test_signing_in_leads_only_to_this_site(person, elsewhere):
    assert person().sign_up("Ada", next="/races/abc/").url == "/races/abc/"
    assert person().sign_in("Ada", next=elsewhere).url == "/"


def test_a_name_taken_at_the_last_moment_is_refused_like_any_other(person, transactional_db):
    person("Ada")
    with patch("games.accounts.selectors.is_taken", return_value=False):
        response = person().sign_up("ADA", password1="my own words", password2="my own words")
    assert (response.status_code, "That name is taken." in response.text) == (400, True)


def test_a_guests_session_lasts_a_year_from_their_last_visit(person, settings):
    visitor = person()
    guest = visitor.new_game().player
    for days in (300, 600):
        later = timezone.now() + timedelta(days=days)
        with patch("django.utils.timezone.now", return_value=later):
            page = visitor.get("/accounts/")
            assert page.context["player"] == guest
            assert page.cookies["sessionid"]["max-age"] == settings.SESSION_COOKIE_AGE
            assert "sessionid" not in visitor.get("/accounts/").cookies
        assert Session.objects.get().expire_date == later + timedelta(days=365)


def test_a_user_from_createsuperuser_can_play_and_holds_their_name(person, monkeypatch):
    monkeypatch.setenv("DJANGO_SUPERUSER_PASSWORD", PASSWORD)
    call_command("createsuperuser", interactive=False, username="Émile", email="")
    with pytest.raises(CommandError, match="taken"):
        call_command("createsuperuser", interactive=False, username="éMILE", email="")
    operator = person()
    operator.sign_in("émile")
    assert operator.new_game().player.user == User.objects.get()


def test_the_pages_of_allauth_that_we_do_not_use_are_not_there(person):
    ada = person("Ada")
    paths = [f"/accounts/{page.pattern}" for page in all_of_allauth if "(" not in str(page.pattern)]
    pages = {path: ada.get(path, follow=True) for path in paths}
    assert {path for path, page in pages.items() if page.status_code != 404} == {
        f"/accounts/{page}/"
        for page in (
            "login", "logout", "signup", "email",
            "password/change", "password/set", "password/reset", "password/reset/done",
        )
    }  # fmt: skip
    assert all("css/site.css" in page.text for page in pages.values())


@pytest.fixture
def limits(settings):
    settings.RATE_LIMITS = True
    settings.ACCOUNT_RATE_LIMITS = account_settings.ACCOUNT_RATE_LIMITS


def test_a_classroom_behind_one_address_can_play_sign_up_mistype_and_sign_in(person, limits):
    for number in range(40):
        pupil = person()
        pupil.new_game()
        assert pupil.sign_up(f"Pupil {number}").status_code == 302
        pupil = person()
        assert pupil.sign_in(f"Pupil {number}", "mistyped").status_code == 400
        assert pupil.sign_in(f"Pupil {number}").status_code == 302


def test_ten_wrong_passwords_in_any_spelling_stop_that_name_alone(person, limits):
    person("Straße"), person("Grace")
    for spelling in ["straße", "STRASSE"] * 5:
        assert person().sign_in(spelling, "wrong").status_code == 400
    refused = person().sign_in("Straße")
    assert (refused.status_code, "five minutes" in refused.text) == (429, True)
    assert person().sign_in("Grace").status_code == 302


def test_with_rate_limits_off_any_number_of_attempts_is_heard(person):
    person("Ada")
    assert {person().sign_in("Ada", "wrong").status_code for _ in range(12)} == {400}


def test_too_many_sign_ups_from_one_address_get_a_page_that_says_so(person, settings):
    settings.ACCOUNT_RATE_LIMITS = {"signup": "1/h/ip"}
    person("Ada")
    refused = person().sign_up("Grace")
    assert (refused.status_code, "Too many tries" in refused.text) == (429, True)
    assert "css/site.css" in refused.text


def test_too_many_new_guests_are_refused_while_known_ones_play_on(person, limits, monkeypatch):
    monkeypatch.setattr(identity, "NEW_GUESTS", Limit("new guests", 2, 10**10))
    first = person()
    first.new_game(), person().new_game()
    assert person().post("/games/new/", {"suits": 1, "deal": 1}).status_code == 429
    first.new_game()
    assert (Player.objects.count(), Game.objects.count()) == (2, 3)


def test_no_password_is_checked_while_redis_cannot_count_attempts(person, limits, settings):
    ada = person("Ada")
    backend = "django.core.cache.backends.redis.RedisCache"
    settings.CACHES = {
        "default": {"BACKEND": backend, "LOCATION": f"redis://127.0.0.1:{free_port()}"}
    }
    for refused in (person().sign_in("Ada"), ada.post("/accounts/delete/", {"password": PASSWORD})):
        assert (refused.status_code, "Try again in a moment" in refused.text) == (503, True)
