"""Finds the player behind a request, and makes a guest when one is needed."""

from collections.abc import Iterable
from datetime import timedelta
from weakref import WeakKeyDictionary

from django.contrib import auth
from django.http import HttpRequest
from django.utils import timezone
from django.utils.translation import gettext_lazy, gettext_noop

from games.accounts import names
from games.accounts.keys import key_from, new_key
from games.accounts.models import Player, User
from games.live.address import request_address
from games.live.refusal import Forbidden
from games.live.throttle import Limit

# Signing up changes the session's key and keeps its data, so a guest is known by the data.
GUEST = "guest"
RENEWED = "renewed"
TICKET_COOKIE = "ticket"
NEW_GUESTS = Limit(gettext_noop("Too many new guests from your network."), 1000, 600)
GUESTS_KEPT_FOR = timedelta(days=7)
BANNED = gettext_lazy("An administrator has banned you from playing here.")

_known: WeakKeyDictionary[HttpRequest, Player | None] = WeakKeyDictionary()


def current_player(request: HttpRequest) -> Player | None:
    """None for a visitor who has not played yet."""
    if request not in _known:
        user = getattr(request, "user", None) or auth.get_user(request)
        _known[request] = player = _player_of(user, request)
        if player:
            _renew_session(request)
            note_visits([player])
    return _known[request]


def player_or_new_guest(request: HttpRequest) -> Player:
    """For everything that takes part in play, so it refuses a banned player."""
    player = current_player(request)
    if player is None:
        NEW_GUESTS.spend(request_address(request))
        player = _known[request] = _new_guest(request.COOKIES.get(TICKET_COOKIE))
        request.session.update({GUEST: player.key, RENEWED: _today()})
    refuse_if_banned(player)
    return player


def player_or_address(request: HttpRequest) -> object:
    """Whom a limit on something that anyone may read should count against."""
    player = current_player(request)
    return player.pk if player else request_address(request)


def refuse_if_banned(player: Player) -> None:
    if player.banned:
        raise Forbidden(str(BANNED))


def note_visits(players: Iterable[Player]) -> None:
    """Put off the clearing of those who are guests, with at most one write a day for each."""
    now = timezone.now()
    if due := [each.pk for each in players if each.kept_until and (now - each.visited_at).days]:
        guests = Player.objects.filter(pk__in=due, user=None, deleted=False)
        guests.update(visited_at=now, kept_until=now + GUESTS_KEPT_FOR)


def guest_of(request: HttpRequest) -> Player | None:
    key = request.session.get(GUEST)
    return Player.objects.filter(key=key, user=None, deleted=False).first() if key else None


def player_served(request: HttpRequest) -> Player | None:
    """The player for whom a view has acted, unless it has deleted them."""
    player = _known.get(request)
    return player if player and not player.deleted else None


def become(request: HttpRequest, player: Player) -> None:
    """The visitor has signed in, so the session stands for no guest any more."""
    _known[request] = player
    request.session.pop(GUEST, None)
    request.session[RENEWED] = _today()


def _player_of(user: object, request: HttpRequest) -> Player | None:
    return Player.objects.filter(user=user).first() if isinstance(user, User) else guest_of(request)


def _new_guest(ticket: str | None) -> Player:
    """Two first requests at once carry one ticket and no session, and must get one guest."""
    guest, _ = Player.objects.get_or_create(
        key=key_from(ticket) if ticket else new_key(),
        defaults={"name": names.for_guest(), "kept_until": timezone.now() + GUESTS_KEPT_FOR},
    )
    return guest if guest.is_guest else _new_guest(None)


def _renew_session(request: HttpRequest) -> None:
    """Any change to a session puts off its end, so this makes one a day."""
    if request.session.get(RENEWED, _today()) != _today():
        request.session[RENEWED] = _today()


def _today() -> str:
    return timezone.localdate().isoformat()
