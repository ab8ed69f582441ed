from dataclasses import replace
from datetime import timedelta
from types import SimpleNamespace
from unittest.mock import patch

import pytest
from allauth.account.urls import urlpatterns as all_of_allauth
from django.contrib.sessions.models import Session
from django.core.management import CommandError, call_command
from django.utils import timezone

from games.accounts import identity, services
from games.accounts.models import Player, User
from games.accounts.pages import entrance
from games.accounts.preferences import Preferences
from games.live import throttle
from games.play.models import Game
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
def limits(settings, monkeypatch):
    """With time stopped, so that no window ends during a test."""
    monkeypatch.setattr(throttle, "time", SimpleNamespace(time=lambda: 0))
    settings.RATE_LIMITS = True


@pytest.mark.slow
def test_a_classroom_behind_one_address_can_play_sign_up_mistype_and_sign_in(person, limits):
    for number in range(130):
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
    assert (refused.status_code, "5 minutes" in refused.text) == (429, True)
    assert person().sign_in("Grace").status_code == 302


def test_with_rate_limits_off_any_number_of_attempts_is_heard(person):
    person("Ada")
    assert {person().sign_in("Ada", "wrong").status_code for _ in range(12)} == {400}


def guess_at(name, person, address="127.0.0.1"):
    answers = [person(address=address).sign_in(name, "wrong") for _ in range(11)]
    assert answers[-1].status_code == 429


def test_guessing_at_a_name_locks_out_neither_its_owners_browser_nor_their_address(person, limits):
    own = person("Ada")
    own.post("/accounts/logout/")
    for number in range(6):
        guess_at("Ada", person, f"10.0.0.{number}")
    assert person(address="10.0.0.99").sign_in("Ada").status_code == 429
    assert person().sign_in("Ada").status_code == 302
    guess_at("Ada", person)
    assert person().sign_in("Ada").status_code == 429
    assert own.sign_in("Ada").status_code == 302


def test_a_new_password_lifts_a_lock_out(person, limits):
    person("Ada")
    guess_at("Ada", person)
    ada = User.objects.get()
    ada.set_password("another long thread")
    ada.save()
    assert person().sign_in("Ada", "another long thread").status_code == 302


def test_guesses_at_the_current_password_are_limited_too(person, limits):
    ada, fields = (
        person("Ada"),
        {"oldpassword": "wrong", "password1": PASSWORD, "password2": PASSWORD},
    )
    answers = [ada.post("/accounts/password/change/", fields).status_code for _ in range(11)]
    assert answers == [400] * 10 + [429]


@pytest.mark.parametrize("page", ["accounts/login", "accounts/signup", "admin/login", "settings"])
def test_a_next_that_is_no_url_is_ignored(person, page):
    assert person().get(f"/{page}/?next=//%5Bx", follow=True).status_code == 200


def test_too_many_sign_ups_from_one_address_get_a_page_that_says_so(person, limits, monkeypatch):
    monkeypatch.setattr(entrance, "SIGN_UPS", replace(entrance.SIGN_UPS, count=1))
    person("Ada")
    refused = person().sign_up("Grace")
    assert (refused.status_code, "Too many new accounts" in refused.text) == (429, True)
    assert "css/site.css" in refused.text


def test_too_many_new_guests_are_refused_while_known_ones_play_on(person, limits, monkeypatch):
    monkeypatch.setattr(identity, "NEW_GUESTS", replace(identity.NEW_GUESTS, count=2))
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
