"""A socket that knows its player."""

from django.conf import settings
from django.http import parse_cookie

from games.accounts.identity import refuse_if_banned
from games.accounts.models import Player
from games.accounts.rooms import player_room, session_room
from games.accounts.sessions import players_of_sessions
from games.live.batches import Batched
from games.live.consumer import Consumer

SOCKETS_A_PLAYER = 64

_find_player = Batched(players_of_sessions)


class PlayerConsumer(Consumer):
    async def identify(self) -> Player | None:
        """Who opened the socket. It is made to reconnect if that stops being true."""
        key = parse_cookie(self.header(b"cookie")).get(settings.SESSION_COOKIE_NAME)
        if not key:
            return None
        await self.reconnect_on(session_room(key))
        player = await _find_player(key)
        if player:
            refuse_if_banned(player)
            self.take_place(player.key, SOCKETS_A_PLAYER)
            await self.reconnect_on(player_room(player.pk))
        return player
