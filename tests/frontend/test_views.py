import re

import pytest
from django.contrib.staticfiles import finders
from django.template import Context, Template
from django.template.loader import render_to_string

from games.accounts.models import Player
from games.accounts.preferences import Preferences
from tests.cards import won_game
from tests.support import factories

pytestmark = pytest.mark.django_db

LINE = won_game()["moves"]
CHOICES = {"suits": 4, "theme": "felt", "four_colours": "on", "sound": "on"}


@pytest.fixture
def ada(client):
    player = factories.member("ada")
    client.force_login(player.user)
    return player


def test_the_home_page_sets_the_csrf_cookie_and_makes_no_guest(client):
    assert "csrftoken" in client.get("/").cookies
    assert not Player.objects.exists()


def test_a_returning_player_gets_their_own_day_in_place_of_the_pitch(client, ada):
    assert "It is free" in client.get("/").text
    for _ in range(2):
        factories.win(factories.game(ada, ranked=True))
    client.post("/events/new/", {"name": "Friday <night>", "rounds": 3, "suits": 1})
    page = client.get("/").text
    assert "It is free" not in page
    assert re.search(r"Wins in a row · 1 suit</dt><dd>2<", page)
    assert "Friday &lt;night&gt;" in page


def test_the_home_page_lists_own_unfinished_games_and_live_ones(client, ada):
    begun = factories.play(factories.game(ada), LINE[:3])
    untouched, won = factories.game(ada), factories.win(factories.game(ada))
    live = factories.play(factories.game(factories.guest("<b>grace</b>")), LINE[:3])
    page = client.get("/").text
    assert [game.key in page for game in (begun, live, untouched, won)] == [
        True,
        True,
        False,
        False,
    ]
    assert "<b>grace" not in page


def test_settings_follow_a_member_to_another_device(client, ada):
    client.post("/settings/", CHOICES)
    other_device = type(client)()
    other_device.force_login(ada.user)
    assert 'data-theme="felt" data-four-colours' in other_device.get("/").text
    ada.refresh_from_db()
    assert ada.preferences == Preferences(
        suits=4,
        theme="felt",
        four_colours=True,
        sound=True,
        vibration=False,
        ask_before_hint=False,
        watchable=False,
        tips_seen=True,
    )


def test_a_wrong_setting_is_named_and_nothing_is_saved(client):
    response = client.post("/settings/", CHOICES | {"theme": "neon"})
    assert response.status_code == 400
    assert "Choose the automatic, light, dark or felt theme." in response.text
    assert not Player.objects.exists()


@pytest.mark.parametrize(
    ("wanted", "reached"),
    [
        ("/games/abc/", "/games/abc/"),
        ("//example.com/", "/settings/"),
        ("https://example.com/", "/settings/"),
        ("no_such_view", "/settings/"),
    ],
)
def test_saving_settings_leads_back_only_within_the_site(client, wanted, reached):
    assert client.post("/settings/", CHOICES, query_params={"next": wanted}).url == reached


def test_a_result_gives_the_figures_and_the_bests_so_far(client, ada):
    factories.win(factories.game(ada, ranked=True), start_ms=1_700_000_000_000, step_ms=1000)
    slower = factories.win(factories.game(ada, ranked=True), step_ms=2000)
    page = client.get(f"/games/{slower.key}/result/").text
    assert "<dd>2:42</dd>" in page
    assert "Your bests with 1 suit: 1:21, 82 moves, 1218 points." in page
    assert "Best time" not in page


def test_there_is_no_result_of_a_game_in_play_or_of_a_private_one(client, ada):
    assert client.get(f"/games/{factories.game(ada).key}/result/").status_code == 409
    private = factories.win(factories.game())
    Player.objects.filter(pk=private.player_id).update(watchable=False)
    assert client.get(f"/games/{private.key}/result/").status_code == 403


def test_the_manifest_and_the_link_preview_name_pictures_that_exist(client, settings):
    pictures = [icon["src"] for icon in client.get("/manifest.webmanifest").json()["icons"]]
    pictures += re.findall(r'og:image" content="http://testserver(.*?)"', client.get("/").text)
    assert len(pictures) == 4
    assert all(finders.find(path.removeprefix(settings.STATIC_URL)) for path in pictures)


def test_error_pages_wear_the_design_and_name_the_cause(client):
    assert "Nothing at this address" in client.get("/no/such/page/").text
    refused = type(client)(enforce_csrf_checks=True).post("/settings/", CHOICES)
    assert (refused.status_code, "That form has expired" in refused.text) == (403, True)
    # Django renders this one with no request and no context.
    assert "site.css" in render_to_string("500.html")


@pytest.mark.parametrize(
    ("milliseconds", "text"),
    [(None, "–"), (999, "0:00"), (247_000, "4:07"), (3_753_000, "1:02:33")],
)
def test_a_duration_reads_like_a_clock(milliseconds, text):
    template = Template("{% load spiderweb %}{{ time|duration }}")
    assert template.render(Context({"time": milliseconds})) == text


def test_a_result_mentions_a_streak_and_beating_par(client, ada):
    def result_of_a_win(par, **timing):
        """With an undo, since a flawless win so near par is held for an administrator."""
        game = factories.game(ada, ranked=True)
        factories.play(game, [LINE[0], "undo", *LINE], **timing)
        type(game.deal).objects.update(par=par)
        return client.get(f"/games/{game.key}/result/").text

    first = result_of_a_win(par=81, start_ms=1_700_000_000_000)
    assert "streak" not in first
    assert "than par" not in first
    second = result_of_a_win(par=84)
    assert "Current streak: 2 wins" in second
    assert "Fewer moves than par" in second
