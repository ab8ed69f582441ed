"""What the boards show, and what they keep out."""

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from games.accounts import services as accounts
from games.accounts.lifecycle.signing_in import sign_in
from games.accounts.models import Player, User
from games.dailies import attempts
from games.dailies.models import Daily
from games.play.models import Game
from leaderboards.boards import histogram, ranking
from leaderboards.profiles import following
from leaderboards.tally import intake, points
from tests.leaderboards.stories import lose, shown, solo, text_of, touch, win, win_daily
from tests.support import factories
from tests.support.factories import member

pytestmark = pytest.mark.usefixtures("clock")

BOARDS = ["/daily/1/", *(f"/leaderboards/{kind}/" for kind in ("week", "month", "fastest", "days"))]


def field(**seconds):
    """Members who have won today's daily in these times."""
    players = {name: win_daily(member(name), time).player for name, time in seconds.items()}
    intake.tally_all()
    return players


def test_the_daily_board_ranks_by_time_by_moves_or_without_undo(client):
    win_daily(member("ada"), 200, undos=2)
    win_daily(member("bo"), 400)
    hinted = attempts.start(member("cy"), 1)
    Game.objects.filter(pk=hinted.pk).update(hints=1)
    win(hinted, 300)
    lose(attempts.start(member("di"), 1))
    intake.tally_all()

    assert shown(client.get("/daily/1/")) == ["1 ada", "2 bo"]
    assert shown(client.get("/daily/1/?by=moves")) == ["1 bo", "2 ada"]
    assert shown(client.get("/daily/1/?by=Unaided")) == ["1 bo"]
    assert "Played: 4 · On the board: 2" in client.get("/daily/1/").text


def test_a_tie_keeps_its_place_across_pages_and_your_row_is_on_all_of_them(client, monkeypatch):
    monkeypatch.setattr(ranking, "PAGE_SIZE", 2)
    client.force_login(field(ada=100, bo=200, cy=200, di=300, ed=400)["di"].user)

    assert shown(client.get("/daily/1/")) == ["1 ada", "2 bo", "4 di"]
    assert shown(client.get("/daily/1/?page=2")) == ["2 cy", "4 di"]
    assert shown(client.get(f"/daily/1/?page={10**30}")) == ["4 di", "5 ed"]
    assert "Your place is 4 of 5. That is ahead of 25%" in text_of(client.get("/daily/1/").text)


def test_a_guest_sees_where_they_would_stand_and_takes_that_place_by_signing_up(client):
    field(ada=100, bo=300)
    client.post("/daily/1/play/")
    guest = win_daily(Player.objects.get(user=None), 200).player

    page = client.get("/daily/1/")
    assert shown(page) == ["1 ada", f"(2) {guest.name}", "2 bo"]
    assert "Your place would be 2 of 3. That is ahead of 50%" in text_of(page.text)
    assert "Sign up to take this place" in text_of(page.text)

    client.force_login(User.objects.create_user("cy"))
    assert shown(client.get("/daily/1/")) == ["1 ada", "2 cy", "3 bo"]


def test_points_add_up_by_week_and_by_month(client, clock):
    ada, bo = member("ada"), member("bo")
    for day, player, seconds in [("29", bo, 600), ("30", ada, 300), ("31", ada, 600)]:
        clock.set(f"2026-03-{day} 12:00")
        win_daily(player, seconds)
    clock.set("2026-04-01 12:00")
    win_daily(bo, 300)
    intake.tally_all()

    assert "1 ada 2 107 2 bo 1 63" in text_of(client.get("/leaderboards/week/").text)
    assert shown(client.get("/leaderboards/week/?date=2026-03-29")) == ["1 bo"]
    assert shown(client.get("/leaderboards/month/")) == ["1 bo"]
    assert shown(client.get("/leaderboards/month/?date=2026-03")) == ["1 ada", "2 bo"]
    assert shown(client.get("/leaderboards/month/?suits=2")) == []


def test_a_board_can_show_only_the_players_you_follow(client):
    players = field(ada=100, bo=200, cy=300)
    client.force_login(players["cy"].user)
    for _ in range(2):
        assert client.post(f"/players/{players['bo'].key}/follow/").status_code == 302
    assert shown(client.get("/daily/1/?who=following")) == ["1 bo", "2 cy"]
    assert shown(client.get("/leaderboards/fastest/?who=following")) == ["1 bo", "2 cy"]

    client.post(f"/players/{players['bo'].key}/unfollow/")
    assert shown(client.get("/daily/1/?who=following")) == ["1 cy"]


def test_following_needs_two_accounts_and_has_a_limit(client, monkeypatch):
    monkeypatch.setattr(following, "MOST_FOLLOWED", 1)
    ada, bo, cy = map(member, ["ada", "bo", "cy"])
    assert client.post(f"/players/{bo.key}/follow/").status_code == 403
    client.force_login(ada.user)
    answers = [
        client.post(f"/players/{each.key}/follow/") for each in (ada, factories.guest(), bo, cy)
    ]
    assert [answer.status_code for answer in answers] == [409, 409, 302, 409]


def test_only_ranked_solo_games_and_dailies_reach_the_records(client):
    ada = member("ada")
    factories.win(factories.game(ada))
    win(solo(ada, assisted=True), 60)
    win(solo(ada, ranked=False, practice=True), 70)
    win(solo(ada, ranked=False, mode="race"), 80)
    win(solo(ada), 247)
    intake.tally_all()
    assert "4:07" in client.get("/leaderboards/fastest/").text


def test_a_pause_does_not_help_a_public_time(client):
    paused = win(solo(member("ada")), 900)
    Game.objects.filter(pk=paused.pk).update(clock_ms=60_000)
    win(solo(member("bo")), 300)
    intake.tally_all()
    assert shown(client.get("/leaderboards/fastest/")) == ["1 bo", "2 ada"]


def test_a_game_put_aside_breaks_a_public_streak_until_it_is_won(client, clock):
    ada = member("ada")
    games = []
    for play in (win, touch, lambda untouched: untouched, win):
        clock.advance(hours=1)
        games.append(play(solo(ada)))
    intake.tally_all()
    assert "1 ada 1 " in text_of(client.get("/leaderboards/wins/").text)

    clock.advance(hours=1)
    win(games[1])
    intake.tally_all()
    assert "1 ada 3 " in text_of(client.get("/leaderboards/wins/").text)


@pytest.mark.parametrize("play", [win, lose, touch])
def test_a_game_brought_into_an_account_neither_lengthens_nor_breaks_its_streak(
    client, clock, play
):
    ada, visitor = member("ada"), factories.guest()
    for step, player in [(win, ada), (play, visitor), (win, ada)]:
        clock.advance(hours=1)
        step(solo(player))
    intake.tally_all()
    sign_in(ada.user, visitor)
    assert "1 ada 2 " in text_of(client.get("/leaderboards/wins/").text)
    assert "Played 3" in (profile := text_of(client.get(f"/players/{ada.key}/").text))
    assert "Win streak 2 best 2" in profile


def rule(admin_client, action, game):
    fields = {"action": action, "_selected_action": game.pk}
    assert admin_client.post("/admin/leaderboards/result/", fields).status_code == 302


@pytest.mark.parametrize("pace", [{"seconds": 5}, {"seconds": 205, "after": 200}])
def test_a_burst_of_moves_is_held_until_it_is_approved(client, admin_client, pace):
    game = win_daily(ada := member("ada"), **pace)
    intake.tally_all()
    assert [shown(client.get(path)) for path in BOARDS] == [[]] * len(BOARDS)
    assert game.key in admin_client.get("/admin/leaderboards/result/?ruling__exact=held").text
    client.force_login(ada.user)
    assert "held until an administrator" in client.get("/daily/1/").text
    assert shown(client.get("/daily/1/")) == ["(1) ada"]

    rule(admin_client, "approve", game)
    assert [shown(client.get(path)) for path in BOARDS] == [["1 ada"]] * len(BOARDS)


def test_a_hidden_result_leaves_every_board_and_the_next_best_takes_over(client, admin_client):
    game = win_daily(ada := member("ada"), 100)
    win(solo(ada), 247)
    intake.tally_all()
    assert game.key in admin_client.get("/admin/leaderboards/result/?q=AD").text
    rule(admin_client, "hide", game)

    assert [shown(client.get(path)) for path in BOARDS] == [[], [], [], ["1 ada"], []]
    assert "4:07" in client.get("/leaderboards/fastest/").text
    assert "1:40" not in client.get(f"/players/{ada.key}/").text


def test_a_banned_player_is_off_the_boards_until_the_ban_is_lifted(client):
    ada = field(ada=100)["ada"]
    accounts.set_banned(ada, True)
    assert [shown(client.get(path)) for path in BOARDS] == [[]] * len(BOARDS)
    assert client.get(f"/players/{ada.key}/").status_code == 404
    accounts.set_banned(ada, False)
    assert [shown(client.get(path)) for path in BOARDS] == [["1 ada"]] * len(BOARDS)


def test_a_tally_that_fails_halfway_is_done_again(client, monkeypatch):
    win_daily(member("ada"))
    with monkeypatch.context() as broken:
        broken.setattr(intake, "recount", lambda *_: 1 / 0)
        with pytest.raises(ZeroDivisionError):
            intake.tally_all()
    intake.tally_all()
    assert [shown(client.get(path)) for path in BOARDS] == [["1 ada"]] * len(BOARDS)


def test_the_spread_holds_every_win_and_marks_yours():
    field(**{f"p{n}": 120 + 10 * n for n in range(40)}, idler=9 * 3600)
    chart = histogram.chart(histogram.bands(Daily.objects.get()), own_ms=247_000)
    columns = [bar["column"] for bar in chart.bars]
    assert sum(column.value for column in columns) == 41
    assert [column.title for column in columns if column.marked] == ["4:00 to 4:30: 3"]
    assert columns[-1].title == "9:00 or more: 1"


def test_the_speed_bonus_halves_every_five_minutes_a_suit():
    assert [points.with_bonus(1, minutes * 60_000) for minutes in (0, 5, 10, 999)] == [
        100,
        63,
        44,
        25,
    ]
    assert points.with_bonus(4, 20 * 60_000) == 63


def test_a_name_stays_text(client):
    ada = field(ada=100)["ada"]
    Player.objects.update(name="<img src=x>")
    for path in (*BOARDS, f"/players/{ada.key}/"):
        assert "&lt;img src=x&gt;" in (page := client.get(path).text)
        assert "<img src=x>" not in page


def test_more_players_cost_no_more_queries(client):
    def queries():
        client.get("/")
        with CaptureQueriesContext(connection) as captured:
            for path in BOARDS:
                client.get(path)
        return len(captured)

    client.force_login(field(ada=100, bo=200)["ada"].user)
    few = queries()
    field(**{f"p{n}": 300 + n for n in range(8)})
    assert queries() == few
