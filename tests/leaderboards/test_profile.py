"""Statistics, personal bests, ratings and head-to-head records."""

import json

from django.utils import timezone

from games.accounts import services as accounts
from games.accounts.lifecycle import deletion, download
from games.accounts.models import Player
from games.accounts.sweeps import clear_idle_guests
from games.dailies import attempts
from games.dailies.models import Attempt
from games.play.models import Game
from games.play.sweeps import expire_overdue_games
from games.races.models import Race, Racer
from games.ratings.models import Rating
from leaderboards import charts
from leaderboards.models import Follow, Record, Total
from leaderboards.profiles import figures, races
from leaderboards.tally import intake
from tests.cards import won_game
from tests.leaderboards.stories import act, lose, shown, solo, text_of, touch, win, win_daily
from tests.support import factories
from tests.support.factories import guest, member


def test_a_win_counts_once_after_an_undo_a_reload_and_a_resend(site):
    ada = site.visitor().sign_up("ada")
    key = factories.game(Player.objects.get(), ranked=True).key
    *line, last = won_game()["moves"]
    factories.play(Game.objects.get(), line)
    table = ada.table(key)
    winning = table.request(last)
    assert table.ask(winning)["status"] == "won"
    assert table.do("undo")["code"] == "finished"
    assert ada.table(key).ask(winning)["type"] == "rejected"

    profile = text_of(ada.get(f"/players/{Player.objects.get().key}/").text)
    assert "Played 1 Won 1 100%" in profile


def test_a_game_that_is_given_up_or_left_counts_only_after_a_move(clock):
    ada = member("ada")
    act(solo(ada), ["resign"], 1)
    touch(solo(ada))
    lose(solo(ada))
    intake.tally_all()
    one_suit, two_suits = figures.figures_of(ada, 1), figures.figures_of(ada, 2)
    assert (one_suit.played, one_suit.record.won, two_suits.played) == (2, 0, 0)


def test_a_win_names_the_personal_bests_that_it_set(clock):
    ada, bests = member("ada"), []
    for seconds, undos, terms in [
        (300, 1, {}),
        (200, 1, {}),
        (400, 0, {}),
        (200, 0, {}),
        (100, 0, {"ranked": False, "practice": True}),
        (100, 0, {"assisted": True}),
    ]:
        clock.advance(hours=1)
        bests.append(figures.personal_bests(win(solo(ada, **terms), seconds, undos)))
    assert bests == [
        ["First 1-suit win"],
        ["Best time"],
        ["Fewest moves", "Best score"],
        [],
        [],
        [],
    ]


def test_the_profile_charts_wins_and_times(clock, client):
    ada = member("ada")
    win(solo(ada), 100)
    clock.advance(days=7)
    win(solo(ada), 300)
    lose(solo(ada))
    page = client.get(f"/players/{ada.key}/").text
    for title in ("Week of 9 Mar: won 1 of 1", "Week of 16 Mar: won 1 of 2", "5:00"):
        assert f"<title>{title}</title>" in page
    assert "A median of 3:20 over the last 2 wins." in page


def test_a_chart_holds_all_its_points_between_round_levels():
    chart = charts.line_chart(
        "", [charts.Point(timezone.now(), value) for value in (1480, 1500, 1610)]
    )
    assert [level.label for level in chart.levels] == ["1450", "1500", "1550", "1600", "1650"]
    assert [dot["y"] for dot in chart.dots] == ["85.0", "75.0", "20.0"]
    assert charts.line_chart("", [charts.Point(timezone.now(), 1500)]).dots[0]["y"] == "100.0"


def race(*places, **figures):
    """Pairs of a player, or None for a bot, and a place."""
    ended = Race.objects.create(suits=1, minutes=15, ended_at=timezone.now())
    for player, place in places:
        game = player and lose(solo(player, ranked=False, mode="race"))
        Racer.objects.create(race=ended, player=player, game=game, place=place, **figures)


def test_head_to_head_counts_people_and_stays_whole_when_one_leaves(clock, client):
    ada, bo, cy = map(member, ["ada", "bo", "cy"])
    race((ada, 1), (bo, 2), (cy, 3), (None, 4))
    race((bo, 1), (ada, 2))
    race((bo, 1), (ada, 1))
    race((ada, 1), (None, 2))
    race((ada, None), (cy, None))

    expected = [races.HeadToHead(bo, 1, 1, 1), races.HeadToHead(cy, 1, 0, 0)]
    assert races.head_to_head(ada, None) == expected
    assert races.head_to_head(ada, viewer=cy) == expected[::-1]
    deletion.delete(bo)
    assert "Closed account 1 1 1 cy 1 0 0" in text_of(client.get(f"/players/{ada.key}/").text)


def test_the_rating_chart_follows_rated_races_in_time(clock):
    ada = member("ada")
    for rating in (1560, None, 1530):
        clock.advance(days=1)
        race((ada, 1), rating_after=rating)
    titles = [dot["title"] for dot in races.rating_chart(ada, 1, "full").dots]
    assert titles == ["1560", "1530"]
    assert races.rating_chart(ada, 2, "full") is None


def test_the_rating_board_lists_settled_ratings_and_shows_you_a_provisional_one(db, client):
    ratings = {"ada": (1600, 9), "bo": (1700, 5), "cy": (1650, 4), "di": (1900, 9)}
    for name, (mu, count) in ratings.items():
        Rating.objects.create(player=member(name), suits=1, mu=mu, races=count, rivals=count)
    accounts.set_banned(Player.objects.get(name="di"), True)
    assert shown(client.get("/leaderboards/ratings/")) == ["1 bo", "2 ada"]
    client.force_login(Player.objects.get(name="cy").user)
    assert shown(client.get("/leaderboards/ratings/")) == ["1 bo", "(2) cy", "2 ada"]


def test_results_and_follows_are_in_the_download_and_go_with_the_account(clock):
    ada, bo = member("ada"), member("bo")
    Follow.objects.bulk_create(
        [Follow(follower=ada, followed=bo), Follow(follower=bo, followed=ada)]
    )
    game = win_daily(ada, 300)
    attempts.start(ada, 2)
    intake.tally_all()
    data = json.loads(b"".join(download.export(ada)))
    assert data["following"] == ["bo"]
    assert data["dailies"][0] == {
        "day": "2026-03-11",
        "suits": 1,
        "points": 63,
        "game_key": game.key,
    }

    deletion.delete(ada)
    intake.tally_all()
    assert not any(model.objects.exists() for model in (Attempt, Follow, Record, Total))


def test_a_guest_who_only_opened_a_daily_is_cleared_away_and_one_who_won_is_not(clock):
    idle, winner = guest(), guest()
    attempts.start(idle, 1)
    win_daily(winner)
    Player.objects.update(kept_until=clock.now)
    clock.advance(days=8)
    expire_overdue_games()
    intake.tally_all()
    clear_idle_guests()
    assert list(Player.objects.all()) == [winner]
    assert Attempt.objects.get().counts
