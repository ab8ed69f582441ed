"""A signed-in player for the tests of saved games."""

import pytest

from tests.support import factories


@pytest.fixture
def ada(client, db):
    player = factories.member("ada")
    client.force_login(player.user)
    return player
