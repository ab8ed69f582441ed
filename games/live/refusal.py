"""The one way to say no. A view's refusal becomes an error page, and a socket's a message."""

from django.utils.translation import gettext_lazy as _


class Refusal(Exception):
    """A request that cannot be met. `message` names the cause, for the player to read."""

    status = 400
    code = "malformed"
    title = _("That did not work")

    def __init__(self, message: str, code: str = "") -> None:
        super().__init__(message)
        self.message = message
        self.code = code or self.code


class Forbidden(Refusal):
    status = 403
    code = "forbidden"
    title = _("Not allowed")


class NotFound(Refusal):
    status = 404
    code = "not_found"
    title = _("Not found")


class Conflict(Refusal):
    status = 409
    code = "conflict"
    title = _("Not possible now")


class TooFast(Refusal):
    status = 429
    code = "rate_limited"
    title = _("Too many requests")


class Busy(Refusal):
    status = 503
    code = "busy"
    title = _("The server is busy")
