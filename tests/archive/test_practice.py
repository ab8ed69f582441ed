"""Playing a finished game's deal again, from its start or from the middle."""

import pytest

from games.engine.state import fold
from games.play import timed
from games.play.models import Game
from games.play.stored import log
from games.play.stored.verification import faults
from leaderboards.profiles.figures import figures_of
from leaderboards.tally import intake
from tests.cards import won_game
from tests.support import factories

LINE = won_game()["moves"]


@pytest.fixture
def original(db):
    return factories.play(factories.game(ranked=True), ["deal", "undo", *LINE])


def practise(client, game, **fields):
    return Game.objects.get(
        key=client.post(f"/games/{game.key}/practice/", fields).url.split("/")[2]
    )


def test_playing_a_deal_again_is_unranked_practice_from_the_opening(client, ada, original):
    game = practise(client, original)
    assert (game.player, game.deal.cards, game.seq) == (ada, original.deal.cards, 0)
    assert (game.mode, game.ranked, game.practice) == ("solo", False, True)


def test_playing_from_a_frame_starts_on_that_table_and_copies_no_log(client, original):
    game, table = practise(client, original, frame=22), fold(original.deal.cards, LINE[:20]).view
    state = timed.load(game).state
    assert (state.view, state.moves, state.can_undo, log.read(game.pk)) == (table, 0, False, [])
    assert (game.player.is_guest, game.practice, faults(game)) == (True, True, [])
    factories.play(game, [*LINE[20:25], "restart"])
    assert timed.load(game).state.view == table


def test_a_game_from_a_position_has_a_replay_and_an_export_that_begin_there(client, original):
    game = factories.play(practise(client, original, frame=22), LINE[20:])
    original.delete()
    assert (game.status, faults(game)) == ("won", [])
    assert len(client.get(f"/games/{game.key}/frames/").json()["frames"]) == len(LINE) - 19
    first = game.first_view.columns[0]
    column = " ".join(["--"] * first.down + list(first.up))
    assert f"Position:\n1: {column}" in client.get(f"/games/{game.key}/export/").text
    assert (
        timed.load(practise(client, game, frame=3)).state.view
        == fold(game.deal.cards, LINE[:23]).view
    )
    assert client.post(f"/games/{game.key}/challenge/").status_code == 409


def test_a_win_in_one_copied_move_changes_no_statistics(client, ada):
    original = factories.win(factories.game(ada, ranked=True))
    copy = factories.play(practise(client, original, frame=len(LINE) - 1), LINE[-1:])
    intake.tally_all()
    figures = figures_of(ada, 1)
    assert (copy.status, figures.played, figures.record.fewest_moves) == ("won", 1, len(LINE))


def test_a_practice_copy_of_a_race_has_none_of_its_terms(client, db):
    race = factories.game(mode="race", undo_rule="none", hints_allowed=False)
    game = practise(client, factories.play(race, [*LINE[:5], "resign"]), frame=6)
    assert (game.status, game.undo_rule, game.hints_allowed) == ("playing", "free", True)


@pytest.mark.parametrize(
    ("fields", "status", "cause"),
    [
        ({"frame": len(LINE) + 2}, 409, "Nothing is left to play"),
        ({"frame": 10**30}, 400, f"The last is {len(LINE) + 2}"),
        ({"frame": -1}, 400, "Frame: Ensure this value"),
        ({"frame": "end"}, 400, "Frame: Enter a whole number"),
        ({"alternative": "true"}, 409, "No review of this game"),
    ],
)
def test_a_bad_position_is_refused_and_makes_no_game(client, original, fields, status, cause):
    response = client.post(f"/games/{original.key}/practice/", fields)
    assert (response.status_code, Game.objects.count()) == (status, 1)
    assert cause in response.text
