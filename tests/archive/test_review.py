"""The review of a finished game, by the real solver."""

from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace
from datetime import timedelta
from threading import Event
from typing import get_args

import pytest
from django.db import connection
from django.utils import timezone

from games import solver
from games.accounts.models import Player
from games.archive import reviewing
from games.archive.models import Review
from games.archive.report import LESSONS, report
from games.engine import deals
from games.engine.state import fold
from games.live.threads import Lane
from games.play import dealing, solving, timed
from games.play.models import Deal, Game
from games.play.stored import log
from games.solver.coach.mistakes import Lesson
from tests.cards import won_game
from tests.solver.tables import with_hidden_cards_shuffled
from tests.support import factories
from tests.support.services import wait_until

pytestmark = pytest.mark.django_db(transaction=True)

LINE = won_game()["moves"]


def reviewed(client, game):
    url = f"/games/{game.key}/review/"
    assert client.post(url).status_code == 200
    wait_until(lambda: client.get(url).json()["state"] == "done", 600)
    return client.get(url).json()


def alternative(answer):
    actions = [frame[0] for frame in answer["alternative"]["frames"][1:]]
    return [action if action == "deal" else tuple(action) for action in actions]


def given_up(actions=LINE[:40], suits=1, number=617):
    game = factories.game(deal=dealing.numbered_deal(suits, number))
    return factories.play(game, [*actions, "resign"])


@pytest.fixture
def held_lane(monkeypatch):
    """A lane with room for two reviews, which start when the event is set."""
    lane, go = Lane("held", 1, 2), Event()
    lane.submit(go.wait)
    monkeypatch.setattr(solving, "REVIEWS", lane)
    yield go
    go.set()
    lane._threads.shutdown()


def test_a_game_thrown_away_gets_its_turning_point_and_a_win_from_there(client):
    actions = ["deal", "deal", "undo", "restart", "redo", *["deal"] * 4]
    game = given_up(actions, suits=4, number=4)
    answer = reviewed(client, game)
    frame = answer["frame"]
    assert 4 <= frame < len(actions)
    assert fold(game.deal.cards, actions[:frame] + alternative(answer)).status == "won"
    assert answer["headline"].endswith(f"move {fold(game.deal.cards, actions[: frame + 1]).moves}")


def test_a_game_given_up_too_soon_can_be_won_in_practice_along_the_alternative(client):
    game = given_up()
    answer = reviewed(client, game)
    assert (answer["headline"], answer["frame"]) == ("Still winnable at the end", 40)
    win = alternative(answer)
    client.post(f"/games/{game.key}/practice/", {"alternative": "true", "frame": len(win) - 1})
    copy = Game.objects.get(practice=True)
    assert timed.load(copy).after(win[-1], 0).state.status == "won"


def test_a_won_game_is_set_against_par(client):
    game = factories.play(factories.game(), [*["deal", "undo"] * 50, *LINE])
    answer = reviewed(client, game)
    par = Game.objects.get().deal.par
    assert answer["par"] == f"{game.moves} moves played: {game.moves - par} over the par of {par}."
    assert fold(game.deal.cards, alternative(answer)).status == "won"


@pytest.mark.parametrize(
    ("findings", "headline"),
    [
        ({"frame": 3, "after": "lost"}, "Still winnable until move 4"),
        ({"frame": 3, "after": "unknown"}, "Still winnable until move 4"),
        ({"frame": None}, "No win found"),
    ],
)
def test_only_a_proved_loss_is_called_lost(findings, headline):
    game = given_up()
    Review.objects.create(game=game, done=True, line=[log.CODES[m] for m in LINE[3:]], **findings)
    words = report(game)
    assert words.headline == headline
    assert ("may still be one" in words.detail) == (findings.get("after") != "lost")


def test_cards_that_were_never_turned_change_nothing_in_the_coachs_part(client):
    deal, line = deals.numbered(4, 4), ["deal", "deal"]
    other = with_hidden_cards_shuffled(deal, fold(deal, line).view)
    games = [factories.game(deal=dealing.custom_deal(4, cards)) for cards in (deal, other)]
    first, second = (reviewed(client, factories.play(game, [*line, "resign"])) for game in games)
    assert first["coach"]["mistakes"]
    assert first["coach"] == second["coach"]
    assert first["alternative"] != second["alternative"]  # hindsight does see them


def test_the_coach_leaves_undone_moves_out_and_names_frames_of_the_replay(client):
    plain = reviewed(client, given_up(["deal"] * 2, suits=4, number=4))["coach"]
    game = given_up(["deal", "deal", "restart", "redo", "deal", "deal", "undo"], suits=4, number=4)
    coach = reviewed(client, game)["coach"]
    assert [change[0] for change in coach["changes"]] == [0, 4, 5]
    assert [change[1:] for change in coach["changes"]] == [each[1:] for each in plain["changes"]]
    frames = [mistake["frame"] - 3 for mistake in coach["mistakes"]]
    assert frames == [mistake["frame"] for mistake in plain["mistakes"]] != []


def test_every_lesson_of_the_coach_has_words():
    assert set(get_args(Lesson.__value__)) == set(LESSONS)


def test_a_review_stored_by_release_1_is_kept_until_the_coach_is_asked(client):
    game = factories.win(factories.game())
    Review.objects.create(game=game, done=True, frame=0, line=[log.CODES[move] for move in LINE])
    assert (report(game).headline, report(game).coach) == ("Won", None)
    assert 0 < reviewed(client, game)["coach"]["accuracy"] <= 100


def test_the_profile_shows_the_trend_only_to_those_who_may_have_the_reviews(client, ada):
    game = factories.win(factories.game(ada, dealing.custom_deal(1, won_game()["deal"])))
    Game.objects.update(practice=False)
    page = f"/players/{ada.key}/?suits=1"
    assert f'data-review="/games/{game.key}/review/"' in client.get(page).text
    figure = f"{reviewed(client, game)['coach']['accuracy']}% in 1 reviewed game."
    assert "data-review" not in client.get(page).text
    client.logout()
    assert figure in client.get(page).text
    Player.objects.update(watchable=False)
    assert figure not in client.get(page).text
    client.force_login(ada.user)
    assert figure in client.get(page).text
    Deal.objects.update(closes_at=timezone.now() + timedelta(hours=1))
    assert figure not in client.get(page).text


def test_many_requests_at_once_start_one_review(held_lane):
    game, player = given_up(), factories.guest()

    def ask(_):
        try:
            return reviewing.ask_for(player, game)
        finally:
            connection.close()

    with ThreadPoolExecutor(6) as threads:
        (started,) = filter(None, threads.map(ask, range(6)))
    assert report(game).state == "running"
    held_lane.set()
    started.result()
    assert (report(game).state, reviewing.ask_for(player, game)) == ("done", None)


def test_a_review_that_went_quiet_is_taken_over_and_still_worked_out_once(held_lane, monkeypatch):
    searches, search = [], solver.last_winnable
    monkeypatch.setattr(
        solver, "last_winnable", lambda *args, **more: searches.append(1) or search(*args, **more)
    )
    game, player = given_up(), factories.guest()
    reviewing.ask_for(player, game)
    Review.objects.update(claimed_until=timezone.now() - timedelta(seconds=1))
    assert report(game).state == "none"
    second = reviewing.ask_for(player, game)
    held_lane.set()
    second.result()
    assert (report(game).state, len(searches)) == ("done", 1)


def test_a_review_that_waits_its_turn_keeps_its_claim(held_lane):
    game = given_up()
    reviewing.ask_for(game.player, game)
    Review.objects.update(claimed_until=timezone.now())
    reviewing.renew_claims()
    assert report(game).state == "running"


def test_progress_shows_while_the_solver_works_and_a_failure_frees_the_review(monkeypatch, caplog):
    game, seen = given_up(), []

    def fail_half_way(tables, line, suits, on_progress):
        on_progress(0.5)
        seen.append(report(game))
        raise MemoryError

    monkeypatch.setattr(solver, "coach", fail_half_way)
    monkeypatch.setattr(reviewing, "_REPORT_EVERY_SECONDS", 0)
    reviewing.ask_for(game.player, game).result()
    assert [(each.state, each.percent) for each in seen] == [("running", 35)]
    assert report(game).state == "none"
    assert f"The review of game {game.key} failed" in caplog.text


def test_a_full_lane_answers_busy_and_the_review_can_be_asked_for_later(client, held_lane):
    *queued, last = [given_up() for _ in range(3)]
    waiting = [reviewing.ask_for(game.player, game) for game in queued]
    response = client.post(f"/games/{last.key}/review/")
    assert response.status_code == 503
    assert "busy" in response.text
    held_lane.set()
    waiting[-1].result()
    assert reviewed(client, last)["state"] == "done"


def test_new_reviews_are_limited_for_each_player_and_stored_ones_are_not(
    client, settings, monkeypatch
):
    settings.RATE_LIMITS = True
    monkeypatch.setattr(reviewing, "REVIEWS", replace(reviewing.REVIEWS, count=1, seconds=10**9))
    first, second = given_up(), given_up()
    assert reviewed(client, first) == reviewed(client, first)
    assert client.post(f"/games/{second.key}/review/").status_code == 429
    client.cookies.clear()
    assert reviewed(client, second)["state"] == "done"
