"""Log records, reworded for the operator."""

from logging import LogRecord


def explain_unknown_host(record: LogRecord) -> bool:
    """Django gives a traceback, and names a setting that operators do not edit."""
    host = getattr(record, "request").META.get("HTTP_HOST")  # noqa: B009
    record.msg = "Refused a request for %r. If that is this site's name, set SPIDER_URL."
    record.args, record.exc_info = (host,), None
    return True
