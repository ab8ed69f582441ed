"""A socket that knows its player."""

import asyncio
from itertools import batched

from django.conf import settings
from django.http import parse_cookie

from games.accounts.identity import refuse_if_banned
from games.accounts.models import Player
from games.accounts.rooms import player_room, session_room
from games.accounts.sessions.grounds import Grounds, grounds_for, lapsed
from games.accounts.sessions.players import players_of_sessions
from games.live.batches import Batched
from games.live.consumer import RECONNECT, Consumer, open_sockets
from games.live.threads import in_thread

SOCKETS_A_PLAYER = 64
# A busy worker takes a second to catch up after checking thousands at once.
_SOCKETS_A_CHECK, _SECONDS_BETWEEN_CHECKS = 250, 0.2

_find_player = Batched(players_of_sessions)


class PlayerConsumer(Consumer):
    grounds: Grounds | None = None
    was_signed_out = False

    async def identify(self) -> Player | None:
        """Who opened the socket. It is made to reconnect if that stops being true."""
        key = parse_cookie(self.header(b"cookie")).get(settings.SESSION_COOKIE_NAME)
        if not key:
            return None
        await self.reconnect_on(session_room(key))
        player = await _find_player(key)
        self.was_signed_out = player is None
        if player:
            refuse_if_banned(player)
            self.take_place(player.key, SOCKETS_A_PLAYER)
            self.grounds = grounds_for(key, player)
            await self.reconnect_on(player_room(player.pk))
        return player


async def close_lapsed() -> None:
    """Word of a sign-out, a new password or a ban closes sockets at once, but it can be lost."""
    known = [
        (each, each.grounds)
        for each in open_sockets
        if isinstance(each, PlayerConsumer) and each.grounds
    ]
    for some in batched(known, _SOCKETS_A_CHECK, strict=False):
        gone = await in_thread(lapsed, [grounds for _, grounds in some])
        for socket, grounds in some:
            if grounds in gone:
                socket.close(RECONNECT)
        await asyncio.sleep(_SECONDS_BETWEEN_CHECKS)
