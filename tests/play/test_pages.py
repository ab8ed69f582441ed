"""Starting a game through the form."""

import pytest

from games.accounts.models import Player
from games.play.models import Game
from tests.cards import won_game

pytestmark = pytest.mark.django_db


def test_one_post_makes_a_guest_and_a_ranked_fresh_game(client):
    response = client.post("/games/new/", {"suits": 1})
    game = Game.objects.get()
    assert response.url == f"/games/{game.key}/"
    assert (game.player.is_guest, game.ranked, game.deal.kind) == (True, True, "fresh")


@pytest.mark.parametrize("typed", ["32000", " #32000 ", "32,000", "32 000", "32.000"])
def test_a_deal_number_is_read_as_people_write_it(client, typed):
    client.post("/games/new/", {"suits": 2, "deal": typed})
    game = Game.objects.get()
    assert (game.deal.number, game.ranked) == (32000, False)


@pytest.mark.parametrize(
    ("fields", "cause"),
    [
        ({}, "Choose 1, 2 or 4 suits"),
        ({"suits": 3}, "Choose 1, 2 or 4 suits"),
        ({"suits": 1, "deal": "0"}, "from 1 to 2,147,483,647"),
        ({"suits": 1, "deal": "2147483648"}, "from 1 to 2,147,483,647"),
        ({"suits": 1, "deal": "1.5"}, "whole number"),
        ({"suits": 1, "cards": "<b>"}, "“&lt;B&gt;”, is not a card"),
        ({"suits": 1, "cards": won_game(1, 2)["cards"]}, "not a 1-suit deck"),
        ({"suits": 1, "deal": 1, "cards": won_game()["cards"]}, "not both"),
    ],
)
def test_bad_input_gets_a_page_that_names_the_cause(client, fields, cause):
    response = client.post("/games/new/", fields)
    assert response.status_code == 400
    assert cause in response.text
    assert not Player.objects.exists()


def test_an_unknown_game_is_not_found(client):
    response = client.get("/games/nothing/")
    assert response.status_code == 404
    assert "no game at this address" in response.text
