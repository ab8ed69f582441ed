"""What is shown while nobody is playing."""

import pytest

from games.accounts.models import Player
from games.play.models import Game
from games.watch import listing
from tests.cards import won_game
from tests.support import factories

pytestmark = pytest.mark.django_db


def names():
    return [replay.name for replay in listing.read().replays]


def test_a_new_server_shows_three_wins_by_the_solver(client):
    replays = listing.read().replays
    assert [(each.name, each.suits) for each in replays] == [("The solver", n) for n in (1, 2, 4)]
    for replay in replays:
        _, _, stock, runs, *_ = client.get(replay.frames).json()["frames"][-1]
        assert (stock, len(runs)) == (0, 8)
    assert client.get("/watch/solver/3/frames/").status_code == 404


def test_the_newest_wins_come_first_and_a_stranger_may_have_them(client):
    for number, name in enumerate(("ada", "grace")):
        factories.win(factories.game(factories.member(name)), start_ms=1_700_000_000_000 + number)
    assert names() == ["grace", "ada", "The solver"]
    for replay in listing.read().replays:
        assert client.get(replay.page).status_code == client.get(replay.frames).status_code == 200


def test_replays_give_way_to_a_live_game():
    factories.play(factories.game(), won_game()["moves"][:3])
    assert names() == []


@pytest.mark.parametrize(
    ("model", "change"),
    [
        (Player, {"watchable": False}),
        (Player, {"banned": True}),
        (Player, {"deleted": True}),
        (Game, {"practice": True}),
        (Game, {"shown": True}),
        (Game, {"ruling": "held"}),
        (Game, {"status": "lost"}),
        (Game, {"mode": "race"}),
        (Game, {"mode": "daily"}),
    ],
)
def test_some_games_are_never_put_on_show(model, change):
    factories.win(factories.game(factories.member("ada")))
    assert "ada" in names()
    model.objects.update(**change)
    assert "ada" not in names()
