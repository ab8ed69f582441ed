"""Rows for tests, made through the real services."""

from games.accounts.lifecycle.signing_in import sign_in
from games.accounts.models import Player, User
from games.play import dealing, services
from games.play.clock import now_ms
from tests.cards import won_game


def guest(name="Guest 1000"):
    return Player.objects.create(name=name)


def member(name):
    """A player with an account. `client.force_login(player.user)` signs in as them."""
    user = User.objects.create_user(name)
    sign_in(user, None)
    return Player.objects.get(user=user)


def game(player=None, deal=None, **terms):
    """By default, a solo game of one-suit deal 617."""
    return services.create_game(player or guest(), deal or dealing.numbered_deal(1, 617), **terms)


def play(game, actions, start_ms=None, step_ms=1000):
    """Log actions, `step_ms` apart, the last of them now unless `start_ms` is given."""
    start_ms = start_ms or now_ms() - step_ms * (len(actions) - 1)
    timed = [(action, start_ms + n * step_ms) for n, action in enumerate(actions)]
    assert services.record(game, timed)
    game.refresh_from_db()
    return game


def win(game, **timing):
    """Win a game whose cards are those of a deal in tests/data."""
    return play(game, won_game(game.deal.number or 617, game.suits)["moves"], **timing)
