"""Times and dates as charts and shared results write them."""

from datetime import date


def duration(ms: int) -> str:
    minutes, seconds = divmod(ms // 1000, 60)
    hours, minutes = divmod(minutes, 60)
    return f"{hours}:{minutes:02}:{seconds:02}" if hours else f"{minutes}:{seconds:02}"


def short_date(day: date) -> str:
    return f"{day.day} {day:%b}"
