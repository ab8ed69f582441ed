"""Log records, reworded for the operator."""

from logging import LogRecord

from django.db import InterfaceError, OperationalError


def explain_unknown_host(record: LogRecord) -> bool:
    """Django gives a traceback, and names a setting that operators do not edit."""
    host = getattr(record, "request").META.get("HTTP_HOST")  # noqa: B009
    record.msg = "Refused a request for %r. If that is this site's name, set SPIDER_URL."
    record.args, record.exc_info = (host,), None
    return True


def shorten_database_failure(record: LogRecord) -> bool:
    """An outage is no fault of the code, and a traceback for each request would bury its cause."""
    if record.exc_info and isinstance(
        error := record.exc_info[1], OperationalError | InterfaceError
    ):
        record.msg, record.args = "%s: %r", (record.getMessage(), error)
        record.exc_info = None
    return True
