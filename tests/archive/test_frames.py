"""The frames of a replay."""

import gzip
import random

import pytest

from games.engine.progress import progress
from games.engine.state import apply, start
from games.play import dealing
from games.play.live.seat import MOST_ACTIONS
from tests.cards import random_action, random_game, won_game
from tests.support import factories

pytestmark = pytest.mark.django_db


def finished(deal, actions):
    suits = len({card[1] for card in deal})
    return factories.play(factories.game(deal=dealing.custom_deal(suits, deal)), actions)


@pytest.mark.parametrize("seed", range(3))
def test_each_frame_is_the_table_that_the_player_saw(client, seed):
    steps = list(random_game(seed))
    states = [steps[0][0], *(after for _, _, after in steps)]
    game = finished(states[0].deal, [*(action for _, action, _ in steps), "resign"])
    film = client.get(f"/games/{game.key}/frames/").json()
    for frame, state in zip(film["frames"], [*states, states[-1]], strict=True):
        _, places, stock, runs, _, *counts = frame
        columns = [(film["columns"][n]["down"], tuple(film["columns"][n]["up"])) for n in places]
        assert columns == [(column.down, column.up) for column in state.view.columns]
        assert (stock, tuple(runs)) == (state.view.stock, state.view.runs)
        assert counts == [progress(state.view), state.moves, state.undos, state.score]


def test_frames_carry_the_action_and_the_clock(client):
    line = won_game()["moves"][:2]
    game = factories.play(factories.game(), [*line, "undo", "resign"], step_ms=1500)
    frames = client.get(f"/games/{game.key}/frames/").json()["frames"]
    assert [frame[0] for frame in frames] == [None, *map(list, line), "undo", "resign"]
    assert [frame[4] for frame in frames] == [0, 0, 1500, 3000, 4500]


def test_the_longest_game_is_a_small_download(client):
    rng, state, actions = random.Random(1), start(won_game()["deal"]), []
    for _ in range(MOST_ACTIONS):
        actions.append(random_action(state, rng))
        state = apply(state, actions[-1])
    game = finished(state.deal, [*actions, "resign"])
    body = client.get(f"/games/{game.key}/frames/", headers={"Accept-Encoding": "gzip"}).content
    assert len(body) < 250_000
    assert len(gzip.decompress(body)) < 1_500_000


def test_a_game_in_play_has_no_replay_even_for_its_player(client, ada):
    game = factories.play(factories.game(ada), ["deal", "undo"])
    assert client.get(f"/games/{game.key}/frames/").status_code == 409
    assert client.get(f"/games/{game.key}/replay/").url == game.get_absolute_url()


def test_an_unknown_game_is_not_found(client):
    for page in ("replay", "frames", "review", "export"):
        assert client.get(f"/games/nothing/{page}/").status_code == 404
