"""One deal a day, one attempt each, and what is sealed until when."""

from concurrent.futures import ThreadPoolExecutor
from datetime import date

import pytest
from django.test import Client
from django.utils import timezone

from games.dailies import attempts
from games.dailies.models import Attempt, Daily
from games.play.models import Deal, Game
from games.play.sweeps import expire_overdue_games
from leaderboards.boards import daily_result
from leaderboards.tally import intake
from tests.leaderboards.stories import (
    known,
    lose,
    shown,
    text_of,
    touch,
    win,
    win_daily,
)
from tests.support.factories import guest, member


def test_everyone_who_asks_at_once_gets_one_deal_and_each_player_one_attempt(site):
    visitors = [site.visitor() for _ in range(4)]
    for visitor in visitors:
        visitor.new_game(deal=617)
    with ThreadPoolExecutor(12) as threads:
        keys = list(threads.map(lambda each: each.create("/daily/1/play/"), visitors * 3))

    assert len(set(keys)) == 4
    assert keys == keys[:4] * 3
    assert Game.objects.filter(mode="daily").count() == 4
    assert Deal.objects.get(kind="fresh") == Daily.objects.get().deal


def test_a_worker_that_is_overtaken_while_dealing_takes_the_other_deal(clock, monkeypatch):
    deal, winners = attempts.dealing.fresh_deal, []

    def deal_slowly(suits):
        monkeypatch.setattr(attempts.dealing, "fresh_deal", deal)
        winners.append(attempts.daily_of(clock.now.date(), suits))
        return deal(suits)

    monkeypatch.setattr(attempts.dealing, "fresh_deal", deal_slowly)
    assert [attempts.daily_of(clock.now.date(), 1)] == winners
    assert Deal.objects.count() == 1


def test_each_day_and_suit_count_has_its_own_deal(clock):
    ada = member("ada")
    games = [attempts.start(ada, suits) for suits in (1, 2, 4)]
    clock.set("2026-03-12 00:00")
    games.append(attempts.start(ada, 1))
    assert [game.deal.suits for game in games] == [1, 2, 4, 1]
    assert len({game.deal_id for game in games}) == 4


def test_the_deal_is_the_same_in_every_time_zone(clock):
    with timezone.override("Pacific/Auckland"):
        east = attempts.start(guest(), 1)
    with timezone.override("America/Los_Angeles"):
        west = attempts.start(guest(), 1)
    assert east.deal == west.deal
    assert east.deal.daily.day == date(2026, 3, 11)


def test_a_game_that_crosses_midnight_counts_for_the_day_it_started(clock, client):
    clock.set("2026-03-11 23:58")
    game = attempts.start(ada := member("ada"), 1)
    client.force_login(ada.user)
    clock.set("2026-03-12 00:02")
    assert game.get_absolute_url() in client.get("/daily/1/").text

    win(game, seconds=300)
    assert shown(client.get("/daily/1/2026-03-11/")) == ["1 ada"]
    assert shown(client.get("/daily/1/")) == []


def test_another_device_gets_the_same_attempt_and_clock(site):
    desk = site.visitor().sign_up("ada")
    key = desk.create("/daily/1/play/")
    at_desk = desk.table(key).do("deal")

    phone = site.visitor().sign_in("ada")
    assert phone.create("/daily/1/play/") == key
    on_phone = phone.table(key).state
    assert on_phone["columns"] == at_desk["columns"]
    assert on_phone["ticking"]
    assert on_phone["clock_ms"] >= at_desk["clock_ms"] > 0


def test_giving_up_earns_no_second_attempt(clock):
    game = lose(attempts.start(ada := member("ada"), 1))
    assert attempts.start(ada, 1) == game


def test_a_deal_is_sealed_until_one_the_next_morning(clock, client):
    game = win_daily(member("ada"))
    unfinished = touch(attempts.start(member("bo"), 1))
    clock.set("2026-03-12 00:59:59")
    expire_overdue_games()
    assert client.get(game.get_absolute_url()).status_code == 403
    assert client.post("/daily/1/2026-03-11/practice/").status_code == 409
    assert Game.objects.get(pk=unfinished.pk).status == "playing"

    clock.set("2026-03-12 01:00")
    expire_overdue_games()
    assert client.get(game.get_absolute_url()).status_code == 200
    assert Game.objects.get(pk=unfinished.pk).status == "lost"


def test_a_past_day_is_played_as_practice_and_reaches_no_board(clock, client):
    ranked = win_daily(member("ada"))
    clock.advance(days=2)
    client.force_login((bo := member("bo")).user)
    assert client.post("/daily/1/2026-03-11/practice/").status_code == 302

    game = win(bo.games.get(), seconds=100)
    intake.tally_all()
    assert (game.deal, game.practice, game.ranked) == (ranked.deal, True, False)
    assert shown(client.get("/daily/1/2026-03-11/")) == ["1 ada"]
    assert shown(client.get("/leaderboards/fastest/")) == ["1 ada"]


def test_looking_at_a_page_deals_nothing(clock, client):
    assert client.get("/daily/4/").status_code == 200
    assert client.get("/daily/4/2026-02-01/").status_code == 200
    assert not Deal.objects.exists()


@pytest.mark.parametrize(
    ("path", "status", "cause"),
    [
        ("/daily/3/", 404, "1, 2 and 4 suits"),
        ("/daily/1/2026-03-12/", 404, "until today"),
        ("/daily/1/0001-01-01/", 404, "from 2026-01-01"),
        ("/daily/1/?page=0", 400, "numbered from 1"),
        ("/daily/1/?by=luck", 400, "time, moves, unaided"),
        ("/daily/1/?date=9999-12", 400, "until today"),
        ("/leaderboards/?suits=3", 400, "1, 2, 4"),
        ("/leaderboards/?date=soon", 400, "2026-12-31"),
        ("/leaderboards/luck/", 404, "no such board"),
        ("/players/nobody/", 404, "no player"),
    ],
)
def test_a_bad_address_names_the_cause(clock, client, path, status, cause):
    response = client.get(path)
    assert response.status_code == status
    assert cause in response.text


@pytest.mark.parametrize("path", ["/daily/3/play/", "/daily/1/2026-03-12/practice/"])
def test_no_deal_can_be_had_that_does_not_exist_yet(clock, client, path):
    assert client.post(path).status_code == 404
    assert not Deal.objects.exists()


def start_as_guest():
    client = Client()
    key = client.post("/daily/1/play/").url.split("/")[2]
    return client, Game.objects.get(key=key)


@pytest.mark.parametrize("leave", [lose, touch, lambda untouched: None])
def test_signing_in_never_changes_the_accounts_own_daily(clock, leave):
    browser, look = start_as_guest()
    leave(look)
    clock.advance(minutes=5)
    won = win_daily(ada := member("ada"), seconds=90)
    clock.advance(days=3)
    expire_overdue_games()
    intake.tally_all()

    browser.force_login(ada.user)
    for path in ("/daily/1/2026-03-11/", "/leaderboards/", "/leaderboards/days/"):
        assert shown(browser.get(path)) == ["1 ada"]
    assert dict(ada.games.values_list("pk", "practice")) == {look.pk: True, won.pk: False}


def test_a_guests_daily_becomes_the_attempt_of_an_account_that_has_none(clock):
    win_daily(ada := member("ada"))
    clock.advance(days=1)
    browser, game = start_as_guest()
    win(game)
    browser.force_login(ada.user)
    assert shown(browser.get("/daily/1/")) == ["1 ada"]
    assert attempts.start(ada, 1) == game

    clock.advance(hours=47)
    win_daily(ada)
    assert "1 ada You 2 " in text_of(browser.get("/leaderboards/days/").text), "kept, and no longer"


def test_a_later_and_better_game_as_a_guest_does_not_replace_the_first(clock):
    first = win_daily(ada := member("ada"), seconds=600)
    clock.advance(minutes=15)
    browser, second = start_as_guest()
    win(second, seconds=90)
    browser.force_login(ada.user)

    assert "10:00" in browser.get("/leaderboards/fastest/").text
    assert Attempt.objects.get().game == first
    assert ada.games.count() == 2
    assert "is practice" in browser.get(f"/games/{second.key}/result/").text
    assert "Played 1 Won 1 100% Won with help 0 Best time 10:00" in text_of(
        browser.get(f"/players/{ada.key}/").text
    )


def test_a_streak_lasts_while_wins_are_under_48_hours_apart(clock):
    ada = member("ada")
    streaks = []
    for wins in (True, True, False, False, True):
        if wins:
            win_daily(ada)
        intake.tally_all()
        streaks.append(attempts.today_for(ada)[0].streak)
        clock.advance(days=1, minutes=10)
    assert streaks == [1, 2, 2, 0, 1]


def test_the_calendar_shows_each_result_of_the_month(clock, client):
    client.force_login((ada := member("ada")).user)
    win_daily(ada, seconds=247)
    clock.advance(days=1)
    lose(attempts.start(ada, 1))
    clock.set("2026-04-02 12:00")
    assert "10 11 Won 4:07 12 Lost × 13" in text_of(client.get("/daily/1/?date=2026-03").text)
    assert "/daily/1/2026-04-03/" not in client.get("/daily/1/").text


def test_the_shared_result_holds_only_numbers(clock):
    win_daily(ada := member("ada"))
    clock.advance(days=1)
    game = win_daily(ada, seconds=247)
    intake.tally_all()
    assert daily_result.result_of(Attempt.objects.get(game=game)).words.splitlines() == [
        "Spiderweb daily, 12 Mar 2026, 1 suit",
        "🟩" * 8,
        f"Won in 4:07 with {len(known(1)['moves'])} moves, without undo",
        "🔥 2 days in a row",
    ]


def test_guests_who_finish_and_sign_in_to_one_account_at_once_leave_it_one_attempt(site):
    site.visitor().sign_up("ada")
    visitors = [site.visitor() for _ in range(4)]
    keys = [visitor.create("/daily/1/play/") for visitor in visitors]

    def finish_and_sign_in(visitor, key):
        visitor.table(key).do("resign")
        return visitor.sign_in("ada").get("/daily/1/").status_code

    with ThreadPoolExecutor(4) as threads:
        assert set(threads.map(finish_and_sign_in, visitors, keys)) == {200}
    games = Game.objects.filter(player__name="ada")
    first = Attempt.objects.get().game.key
    assert dict(games.values_list("key", "ranked")) == {key: key == first for key in keys}
