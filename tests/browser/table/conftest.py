"""Seats a guest at a game, some moves in, in a browser whose console must stay clean."""

import pytest

from games.accounts.preferences import Preferences
from games.accounts.services import save_preferences
from games.play.models import Game
from tests.browser.driver import Table
from tests.support import factories


@pytest.fixture
def console():
    """Every message logged. A test that cuts the network takes out those that it expects."""
    messages = []
    yield messages
    assert not messages


@pytest.fixture
def sit(site, open_page, console):
    def sit(after=(), *, deal=None, preferences=None, terms=None, **options):
        """`deal` is the new-game form's fields, and `options` are the browser's."""
        visitor = site.visitor()
        game = Game.objects.get(key=visitor.new_game(**deal or {"suits": 1, "deal": 617}))
        save_preferences(game.player, Preferences(**{"tips_seen": True} | (preferences or {})))
        Game.objects.filter(pk=game.pk).update(**terms or {"mode": "solo"})
        game.refresh_from_db()
        if after:
            factories.play(game, list(after))
        page = open_page(**{"reduced_motion": "reduce"} | options)
        cookies = visitor.http.cookies.items()
        page.context.add_cookies([{"name": n, "value": v, "url": site.url} for n, v in cookies])
        page.context.on("console", lambda message: console.append(message.text))
        page.goto(game.get_absolute_url())
        return Table(page).settle()

    return sit
