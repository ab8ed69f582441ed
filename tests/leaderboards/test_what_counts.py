"""The table "What counts" in docs/fair-play.md, and the rules for holding a win."""

from itertools import accumulate

import pytest

from games.accounts.services import set_banned
from games.dailies import attempts
from games.play.clock import to_ms
from games.play.models import Deal, Game
from games.play.services import record
from games.races.results import settling
from leaderboards.profiles import following
from leaderboards.tally import intake
from tests.leaderboards.stories import known, lose, shown, solo, text_of, touch, win, win_daily
from tests.races import racing
from tests.support import factories
from tests.support.factories import member

pytestmark = pytest.mark.usefixtures("clock")


@pytest.fixture
def ada(client, clock):
    client.force_login((ada := member("ada")).user)
    return ada


def read(client, path):
    return text_of(client.get(path).text)


def hinted(game):
    Game.objects.filter(pk=game.pk).update(hints=179)
    return game


def test_a_win_with_hints_is_counted_apart_and_reaches_no_board(client, ada):
    game = win(hinted(solo(ada, 4)))
    assert "Won with help" in read(client, f"/games/{game.key}/result/")
    for board in ("fastest", "wins"):
        assert shown(client.get(f"/leaderboards/{board}/?suits=4")) == []
    assert "Played 1 Won 0 0% Won with help 1 Best time –" in read(client, f"/players/{ada.key}/")


def test_a_daily_won_with_hints_keeps_the_streak_and_25_points_and_has_no_place(client, ada, clock):
    win_daily(ada, 300)
    clock.advance(days=1)
    win(hinted(attempts.start(ada, 1)), 60)
    assert "Points 25 Daily streak 2" in read(client, "/daily/1/")
    assert shown(client.get("/daily/1/")) == []
    assert "ada You 2 88" in read(client, "/leaderboards/week/")


def test_a_win_that_the_solver_played_says_so_and_is_no_win(client, ada, clock):
    win(solo(ada))
    clock.advance(hours=1)
    game = touch(solo(ada))
    assert client.post(f"/games/{game.key}/shown/").status_code == 409, "it was never asked"
    Game.objects.filter(pk=game.pk).update(assisted=True)
    assert client.post(f"/games/{game.key}/shown/").status_code == 204
    win(game)

    for page in (f"/games/{game.key}/result/", f"/games/{game.key}/replay/", "/games/"):
        assert "Played by the solver" in read(client, page)
    profile = read(client, f"/players/{ada.key}/")
    assert "Played 2 Won 1 50% Won with help 0" in profile
    assert "Win streak 0 best 1" in profile


def test_a_game_left_for_a_new_one_shows_in_the_win_rate_and_streak_until_won(client, ada, clock):
    win(solo(ada))
    intake.tally_all()
    clock.advance(hours=1)
    left = touch(solo(ada))
    assert "Played 2 Won 1 50%" in (profile := read(client, f"/players/{ada.key}/"))
    assert "Win streak 0 best 1" in profile

    win(left)
    assert "Win streak 2 best 2" in read(client, f"/players/{ada.key}/")
    assert "ada You 2 " in read(client, "/leaderboards/wins/")


def test_a_numbered_deal_is_practice(client, ada):
    key = client.post("/games/new/", {"suits": 1, "deal": 617}).url.split("/")[2]
    assert ">Practice</button>" in client.get(f"/games/{key}/").text
    factories.win(Game.objects.get(key=key))
    assert "Played 0" in read(client, f"/players/{ada.key}/")


def test_the_choice_of_no_undo_is_remembered_and_has_figures_of_its_own(client, ada, clock):
    def deal(**choice):
        clock.advance(hours=1)
        key = client.post("/games/new/", {"suits": 1, **choice}).url.split("/")[2]
        return Game.objects.get(key=key)

    games = [win(deal(undo="none"), 400), lose(deal(undo="free")), win(deal(), 100)]
    games += [win(deal(undo="none"), 500), win(deal(), 600)]
    assert [game.undo_rule for game in games] == ["none", "free", "free", "none", "none"]
    assert client.post("/games/new/", {"suits": 1, "undo": "fair"}).status_code == 400

    strict = read(client, f"/players/{ada.key}/?undo=none")
    assert "Played 3 Won 3 100% Won with help 0 Best time 6:40" in strict
    assert "Played 5 Won 4 80% Won with help 0 Best time 1:40" in read(
        client, f"/players/{ada.key}/"
    )
    assert "6:40" in read(client, "/leaderboards/fastest/?undo=none")
    assert "ada You 3 " in read(client, "/leaderboards/wins/?undo=none")


def test_a_race_won_on_progress_reads_first_everywhere(client, ada):
    race = racing.race_of(ada, bo := member("bo"))
    racing.run(race, bo, [*racing.LINE[:2], "resign"])
    game = racing.run(race, ada, [*racing.LINE[:40], "resign"])
    settling.settle(race.pk)

    for page in ("/games/?result=won", f"/games/{game.key}/replay/", f"/games/{game.key}/result/"):
        assert "1st of 2" in read(client, page)
    assert "Place: 1 of 2" in client.get(f"/games/{game.key}/export/").text
    assert game.key not in client.get("/games/?result=lost").text
    assert race.get_absolute_url() in client.get(f"/games/{game.key}/replay/").text
    assert "Played 0" in (profile := read(client, f"/players/{ada.key}/"))
    assert "Races 1 First 1" in profile


def test_a_streak_survives_the_change_of_day_in_another_time_zone(client, ada, clock):
    for evening_in_california in ("2026-03-09 23:00", "2026-03-11 01:00"):
        clock.set(evening_in_california)
        win_daily(ada)
    assert "Daily streak 2 best 2" in read(client, f"/players/{ada.key}/")


def test_a_streak_stands_while_the_attempt_that_would_continue_it_is_open(client, ada, clock):
    for day in ("09", "10"):
        clock.set(f"2026-03-{day} 00:10")
        win_daily(ada)
    clock.set("2026-03-11 23:55")
    game = touch(attempts.start(ada, 1))
    clock.set("2026-03-12 00:50")
    assert "Daily streak 2" in read(client, f"/players/{ada.key}/")
    assert f'href="{game.get_absolute_url()}"' in client.get("/").text
    clock.set("2026-03-12 01:00")
    assert "Daily streak 0" in read(client, f"/players/{ada.key}/")


def test_continue_at_home_leads_to_the_same_daily_after_midnight(client, ada):
    attempts.start(ada, 1)
    assert "/daily/1/play/" not in client.get("/").text


def test_a_past_days_share_text_keeps_that_days_streak(client, ada, clock):
    for day in ("09 12:00", "10 12:00", "11 00:10"):
        clock.set(f"2026-03-{day}")
        win_daily(ada)
    assert "2 days in a row" in client.get("/daily/1/2026-03-10/").text


def test_a_hidden_win_is_not_shown_as_won_at_home(client, ada):
    intake.rule(Game.objects.filter(pk=win_daily(ada).pk), Game.Ruling.HIDDEN)
    assert "Not counted" in (home := read(client, "/"))
    assert "Won" not in home


def ruling_on(game, gaps_ms):
    line = known(game.suits)["moves"]
    times = accumulate(gaps_ms, initial=to_ms(game.starts_at) + 1000)
    assert record(game, zip(line, times, strict=False))
    intake.tally_all()
    game.refresh_from_db()
    assert game.status == "won"
    return game.ruling


@pytest.mark.parametrize(
    ("gaps_ms", "ruling"),
    [
        pytest.param([43_000] + [5] * 200, "held", id="one move, a wait and a burst"),
        pytest.param([5, 5, 5, 9000] * 50, "held", id="many short bursts"),
        pytest.param([400] * 200, "", id="very fast play"),
        pytest.param([700] * 20 + [30_000] + [5] * 25 + [700] * 200, "", id="a lost line"),
    ],
)
def test_a_win_is_held_when_most_of_its_moves_are_too_quick(ada, gaps_ms, ruling):
    assert ruling_on(attempts.start(ada, 1), gaps_ms) == ruling


def test_the_moves_of_finish_it_are_not_timed(ada, monkeypatch):
    monkeypatch.setattr("leaderboards.tally.holding.is_tidy", lambda view: view.stock < 5)
    assert (
        ruling_on(attempts.start(ada, 1), [900] * known(1)["moves"].index("deal") + [130] * 200)
        == ""
    )


@pytest.mark.parametrize(
    ("over_par", "undos", "ruling"), [(1, 0, "held"), (1, 3, ""), (1.25, 0, "")]
)
def test_a_win_is_held_when_it_matches_the_solver_without_an_undo(ada, over_par, undos, ruling):
    game = attempts.start(ada, 1)
    Deal.objects.update(par=len(known(1)["moves"]) // over_par)
    win(game, 600, undos)
    intake.tally_all()
    assert Game.objects.get().ruling == ruling


def test_following_shows_a_loss_keeps_its_filter_and_can_be_undone_in_its_list(client, ada):
    bo, cy = member("bo"), member("cy")
    for other in (bo, cy):
        following.follow(ada, other)
    lose(attempts.start(bo, 1))

    page = client.get("/daily/1/?who=following").text
    assert "Played, without a place bo Lost" in text_of(page)
    assert '"/daily/2/?who=following"' in page
    assert '"/daily/1/2026-03-10/?who=following"' in page
    assert "bo Lost Unfollow bo cy Not played" in read(client, "/following/")
    back = client.post(f"/players/{bo.key}/unfollow/", {"listed": 1}, follow=True)
    assert "cy Not played" in (listed := text_of(back.text))
    assert "bo Lost" not in listed


def test_a_banned_player_cannot_follow(client, ada):
    set_banned(ada, True)
    assert client.post(f"/players/{member('bo').key}/follow/").status_code == 403


def test_the_boards_open_on_the_usual_game(client, ada):
    client.post("/settings/", {"suits": 4, "theme": "auto"})
    win_daily(member("bo"), suits=4)
    intake.tally_all()
    assert shown(client.get("/leaderboards/")) == shown(client.get("/daily/")) == ["1 bo"]


@pytest.mark.parametrize(
    ("typed", "names"),
    [
        (" STRASSE ", ["Straße", "Hauptstraße 1"]),
        ("@hauptstraße  1", ["Hauptstraße 1"]),
        ("%", []),
        ("\0", []),
        ("banned", []),
    ],
)
def test_a_player_is_found_by_any_part_of_their_name(client, typed, names):
    players = [member(name) for name in ("Hauptstraße 1", "Straße", "banned")]
    set_banned(players[-1], True)
    assert [each.name for each in client.get("/players/", {"q": typed}).context["found"]] == names


def test_my_games_and_the_replay_say_which_days_daily_and_when(client, ada):
    game = win_daily(ada, 300)
    for page in ("/games/", f"/games/{game.key}/replay/"):
        assert "Daily of 11 Mar" in (markup := client.get(page).text)
        assert 'data-moment="2026-03-11T12:05:00+00:00"' in markup
