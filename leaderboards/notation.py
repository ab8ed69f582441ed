"""Times and dates as charts and shared results write them."""

from datetime import date

from django.utils.formats import date_format
from django.utils.translation import pgettext


def duration(ms: int) -> str:
    minutes, seconds = divmod(ms // 1000, 60)
    hours, minutes = divmod(minutes, 60)
    return f"{hours}:{minutes:02}:{seconds:02}" if hours else f"{minutes}:{seconds:02}"


def short_date(day: date) -> str:
    # Translators: a Django date format, here the day and the short month, as in "9 Mar".
    return date_format(day, pgettext("date format", "j M"))
