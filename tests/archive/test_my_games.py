"""The list of a player's own games."""

from datetime import timedelta

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.utils import timezone

from games.play import dealing
from games.play.clock import now_ms
from tests.support import factories

pytestmark = pytest.mark.django_db


def lost(player, days_ago=0, suits=1, **terms):
    game = factories.game(player, dealing.numbered_deal(suits, 1), **terms)
    return factories.play(game, ["deal", "resign"], now_ms() - (days_ago + 1) * 86_400_000)


def begun(player, **terms):
    return factories.play(factories.game(player, **terms), ["deal"])


def listed(client, which, **query):
    return client.get("/games/", query).context[which].games


def test_a_visitor_sees_an_empty_list(client):
    begun(factories.guest())
    assert listed(client, "unfinished") == listed(client, "finished") == []


def test_games_are_the_players_own_and_the_newest_comes_first(client, ada):
    first, second, recent, old = begun(ada), begun(ada), lost(ada, 1), lost(ada, 5)
    begun(factories.guest())
    lost(factories.guest())
    assert listed(client, "unfinished") == [second, first]
    assert listed(client, "finished") == [recent, old]


def test_an_untouched_deal_is_listed_only_if_its_clock_is_running(client, ada):
    factories.game(ada)
    factories.play(factories.game(ada), ["resign"])
    daily = factories.game(ada, mode="daily", starts_at=timezone.now())
    assert (listed(client, "unfinished"), listed(client, "finished")) == ([daily], [])


def test_filters_combine(client, ada):
    won = factories.win(factories.game(ada))
    hard, copied = lost(ada, 1, 4), lost(ada, 3, practice=True)
    daily = lost(ada, 2, mode="daily", starts_at=timezone.now() - timedelta(days=4))
    assert listed(client, "finished", result="won") == [won]
    assert listed(client, "finished", suits=4) == [hard]
    assert listed(client, "finished", kind="solo") == [won, hard]
    assert listed(client, "finished", kind="practice") == [copied]
    assert listed(client, "finished", kind="daily", result="lost", suits=1) == [daily]
    assert "matches these filters" in client.get("/games/?kind=race").text


def test_a_bad_filter_is_named(client, ada):
    response = client.get("/games/?suits=3")
    assert response.status_code == 400
    assert "Suits: Select a valid choice" in response.text


def test_pages_reach_every_game_keep_the_filters_and_cost_the_same_queries(client, ada):
    def queries():
        with CaptureQueriesContext(connection) as made:
            client.get("/games/")
        return len(made)

    finished, unfinished = [lost(ada)], [begun(ada)]
    queries()
    few = queries()
    finished += [lost(ada, days) for days in range(1, 30)]
    unfinished += [begun(ada) for _ in range(7)]
    assert queries() == few
    assert listed(client, "finished") + listed(client, "finished", page=2) == finished
    both = listed(client, "unfinished") + listed(client, "unfinished", unfinished=2)
    assert both == unfinished[::-1]
    assert "The list ends before this page" in client.get("/games/?page=3").text
    assert client.get("/games/", {"page": "9" * 30}).status_code == 400
    assert 'href="?result=lost&amp;page=2#finished"' in client.get("/games/?result=lost").text


def test_giving_up_twice_is_one_loss(client, ada):
    game = begun(ada)
    for _ in range(2):
        assert client.post(f"/games/{game.key}/give-up/").status_code == 302
    game.refresh_from_db()
    assert (game.status, game.seq) == ("lost", 2)


def test_nobody_gives_up_anothers_game_or_one_that_has_not_started(client, ada):
    later = timezone.now() + timedelta(hours=1)
    refused = {
        begun(factories.guest()): 403,
        factories.game(ada, mode="race", starts_at=later): 409,
    }
    for game, status in refused.items():
        assert client.post(f"/games/{game.key}/give-up/").status_code == status
        game.refresh_from_db()
        assert game.status == "playing"
