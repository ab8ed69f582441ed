"""Django's database sessions, still readable after the secret key has changed.

A session is a guest's only key to their games. Its data never leaves the database, so a signature
adds nothing. A new key still signs members out, since their sessions hold a hash made with it.
"""

from typing import Any

from django.contrib.sessions.backends import db
from django.core.signing import TimestampSigner


class _AnyKey(TimestampSigner):
    def unsign(self, value: str, max_age: Any = None) -> str:
        return value.rsplit(self.sep, 2)[0]


class SessionStore(db.SessionStore):
    def decode(self, session_data: Any) -> dict[str, Any]:
        return dict(_AnyKey().unsign_object(session_data, serializer=self.serializer))
