"""The one way to say no. A view's refusal becomes an error page, and a socket's a message."""


class Refusal(Exception):
    """A request that cannot be met. `message` names the cause, for the player to read."""

    status = 400
    code = "malformed"
    title = "That did not work"

    def __init__(self, message: str, code: str = "") -> None:
        super().__init__(message)
        self.message = message
        self.code = code or self.code


class Forbidden(Refusal):
    status = 403
    code = "forbidden"
    title = "Not allowed"


class NotFound(Refusal):
    status = 404
    code = "not_found"
    title = "Not found"


class Conflict(Refusal):
    status = 409
    code = "conflict"
    title = "Not possible now"


class TooFast(Refusal):
    status = 429
    code = "rate_limited"
    title = "Too many requests"


class Busy(Refusal):
    status = 503
    code = "busy"
    title = "The server is busy"
