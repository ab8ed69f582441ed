"""The log, the summaries, and the check of one against the other."""

from datetime import timedelta

import pytest
from django.core.management import CommandError, call_command
from django.utils import timezone

from games.play import services, timed
from games.play.clock import now_ms
from games.play.models import Action, Game
from games.play.stored import log, storage
from tests.cards import won_game
from tests.support import factories

LINE = won_game()["moves"]


def entry(game, action):
    now = now_ms()
    return storage.entry_for(timed.load(game).after(action, now), action, now, with_summary=True)


def test_stored_codes_keep_their_meaning():
    assert [log.ACTIONS[code] for code in (1, 2, 3, 4, 5, 6, 103, 1298)] == [
        *("deal", "undo", "redo", "restart", "resign", "expire"),
        *((0, 3, 1), (9, 8, 12)),
    ]
    assert len(log.ACTIONS) == len(log.CODES)


def test_a_conflict_fails_its_own_row_alone(transactional_db):
    games = [factories.game() for _ in range(5)]
    deleted = factories.game()
    batch = [*(entry(game, "deal") for game in games), entry(games[1], "resign")]
    batch.insert(2, entry(deleted, "deal"))
    deleted.delete()
    assert storage.commit(batch) == [True, True, False, True, True, True, False]
    assert list(Game.objects.values_list("status", "seq")) == [("playing", 1)] * 5


def test_a_retry_knows_its_own_row_from_another_writers(db):
    game = factories.game()
    ours, theirs = entry(game, "deal"), entry(game, LINE[0])
    storage.commit([ours])
    assert storage.commit([ours, theirs], in_doubt=True) == [True, False]


def test_an_old_summary_overwrites_nothing(db):
    game = factories.play(factories.game(), LINE[:3])
    old = storage.Entry(game.pk, None, storage.summarize(timed.load(game)))
    factories.play(game, LINE[3:9])
    storage.commit([old])
    assert Game.objects.get().seq == 9


def test_resigning_after_the_deadline_ends_the_game_at_the_deadline(db):
    start = timezone.now() - timedelta(minutes=5)
    game = factories.game(starts_at=start, deadline=start + timedelta(minutes=1))
    services.resign(game)
    services.resign(game)
    assert [logged.action for logged in log.read(game.pk)] == ["expire"]
    assert Game.objects.get().wall_ms == 60_000


def test_verify_games_accepts_sound_games_and_a_summary_that_lags(db, capsys):
    factories.win(factories.game())
    factories.game()
    lagging = factories.play(factories.game(), LINE[:3])
    storage.commit([storage.Entry(lagging.pk, entry(lagging, "undo").row, None)])
    call_command("verify_games")
    assert "All 3 games match" in capsys.readouterr().out


@pytest.mark.parametrize(
    ("damage", "finding"),
    [
        (lambda: Game.objects.update(score=9999), "score is 9999"),
        (lambda: Game.objects.update(wall_ms=1), "wall_ms is 1"),
        (lambda: Game.objects.update(status="playing", seq=3), "status is playing"),
        (lambda: Action.objects.filter(seq=len(LINE)).delete(), "status is won"),
        (lambda: Action.objects.filter(seq=1).update(code=2), "breaks the rules"),
        (lambda: Action.objects.filter(seq=1).update(code=99), "unknown code 99"),
    ],
)
def test_verify_games_finds_damage(db, capsys, damage, finding):
    factories.win(factories.game())
    damage()
    with pytest.raises(CommandError, match="1 of 1 games"):
        call_command("verify_games")
    assert finding in capsys.readouterr().out
