"""Which games the watch page lists, and what it shows of them."""

from collections import Counter
from datetime import timedelta

import pytest
from django.utils import timezone

from games.accounts.models import Player
from games.engine.state import fold
from games.play import dealing
from games.play.clock import now_ms
from games.watch import listing
from games.watch.audience import audience
from games.watch.selectors import live_games
from tests.cards import won_game
from tests.support import factories

pytestmark = pytest.mark.django_db

LINE = won_game()["moves"]


def playing(moves=3, player=None, **terms):
    return factories.play(factories.game(player, **terms), LINE[:moves])


def contested(mode, player=None):
    deal = dealing.numbered_deal(1, 617)
    deal.shown_to, deal.closes_at = "nobody", timezone.now() + timedelta(hours=1)
    starts_at = timezone.now() - timedelta(minutes=1)
    return playing(20, player, deal=deal, mode=mode, starts_at=starts_at, deadline=deal.closes_at)


def test_only_solo_games_in_play_now_have_a_table():
    live = playing()
    factories.game()
    factories.win(factories.game())
    factories.play(factories.game(), LINE[:3], start_ms=now_ms() - 600_000)
    contested("race")
    contested("daily")
    assert [each.game for each in listing.read().tables] == [live]


@pytest.mark.parametrize("hidden", [{"watchable": False}, {"banned": True}])
def test_a_private_or_banned_player_is_in_no_list(hidden):
    player = Player.objects.create(name="ada", **hidden)
    playing(player=player)
    contested("daily", player)
    live = listing.read()
    assert (live.tables, live.dailies) == ([], [])


def test_a_daily_is_listed_by_its_progress_alone():
    game = contested("daily")
    (listed,) = listing.read().dailies
    assert (listed.moves, listed.progress, listed.table) == (20, game.progress, None)


def test_the_most_watched_comes_first_then_the_furthest_and_practice_last(monkeypatch):
    copied, behind, ahead, watched = playing(60, practice=True), playing(9), playing(40), playing(1)
    monkeypatch.setattr(audience, "counts", Counter({watched.pk: 2}))
    assert live_games(9) == [watched, ahead, behind, copied]


def test_a_listing_catches_up_with_the_moves_since_the_one_before():
    first, second = playing(3), playing(5)
    earlier = listing.read()
    factories.play(first, [*LINE[3:9], "undo"])
    tables = {each.game: each.table for each in listing.read(earlier).tables}
    cards = first.deal.cards
    assert tables == {first: fold(cards, LINE[:8]).view, second: fold(cards, LINE[:5]).view}


def test_a_listing_takes_three_queries_however_many_play(django_assert_num_queries):
    for _ in range(15):
        playing()
        contested("daily")
    with django_assert_num_queries(3):
        assert len(listing.read().tables) == 12


def test_the_page_links_to_live_games_and_keeps_names_as_text(client):
    game = playing(player=factories.guest("<b>ada</b>"))
    page = client.get("/watch/").text
    assert f'href="/games/{game.key}/"' in page
    assert "&lt;b&gt;ada&lt;/b&gt;" in page
