"""A socket that knows its player."""

from django.conf import settings
from django.http import parse_cookie

from games.accounts.identity import player_of_session, refuse_if_banned
from games.accounts.models import Player
from games.accounts.rooms import player_room, session_room
from games.live.consumer import Consumer
from games.live.threads import in_thread

SOCKETS_A_PLAYER = 64


class PlayerConsumer(Consumer):
    async def identify(self) -> Player | None:
        """Who opened the socket. It is made to reconnect if that stops being true."""
        key = parse_cookie(self.header(b"cookie")).get(settings.SESSION_COOKIE_NAME)
        if not key:
            return None
        await self.reconnect_on(session_room(key))
        player = await in_thread(player_of_session, key)
        if player:
            refuse_if_banned(player)
            self.take_place(player.key, SOCKETS_A_PLAYER)
            await self.reconnect_on(player_room(player.pk))
        return player
