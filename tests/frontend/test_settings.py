"""Saving settings, one at a time or all together."""

import pytest

from games.accounts.preferences import Preferences
from games.accounts.services import save_preferences
from tests.support import factories

pytestmark = pytest.mark.django_db


@pytest.fixture
def ada(client):
    player = factories.member("ada")
    client.force_login(player.user)
    return player


def test_a_change_at_the_table_leaves_what_another_tab_has_changed(client, ada):
    save_preferences(ada, Preferences(watchable=False))
    stale_form = {"sound": "on", "watchable": "on", "theme": "dark"}
    assert client.post("/settings/sound/", stale_form).status_code == 204
    ada.refresh_from_db()
    assert ada.preferences == Preferences(watchable=False, sound=True)


@pytest.mark.parametrize(("name", "status"), [("deck", 400), ("volume", 404)])
def test_a_wrong_change_is_refused(client, ada, name, status):
    assert client.post(f"/settings/{name}/", {name: "loud"}).status_code == status
    ada.refresh_from_db()
    assert ada.preferences == Preferences()


def test_a_form_that_leaves_out_the_look_of_the_table_keeps_it(client, ada):
    save_preferences(ada, Preferences(deck="large", felt="blue"))
    client.post("/settings/", {"suits": 2, "theme": "dark"})
    assert 'data-deck="large" data-back="web" data-felt="blue"' in client.get("/").text
