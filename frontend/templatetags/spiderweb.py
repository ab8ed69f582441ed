"""Times, dates, results, suit counts and icons, as every page writes them."""

from datetime import datetime

from django import template
from django.templatetags.static import static
from django.utils.formats import date_format
from django.utils.html import format_html, format_html_join
from django.utils.safestring import SafeString

from games.accounts import names
from games.play.models import Game
from games.play.outcome import Ending, outcome_of
from games.play.wording import write_suits
from leaderboards import notation

register = template.Library()
register.filter("outcome", outcome_of)
register.filter("shown_name", names.shown)
register.filter("short_date", notation.short_date)

_UNTIL_THE_SCRIPT_RUNS = {
    "full": "DATETIME_FORMAT",
    "date": "DATE_FORMAT",
    "month": "YEAR_MONTH_FORMAT",
    "time": "TIME_FORMAT",
}


@register.filter
def duration(milliseconds: float | str | None) -> str:
    """A time as a clock shows it: 4:07 or 1:02:33, and a dash for no time."""
    if milliseconds is None or milliseconds == "":
        return "–"
    return notation.duration(int(milliseconds))


@register.filter
def exact_duration(milliseconds: int) -> SafeString:
    """With tenths of a second, for a board."""
    whole, tenths = notation.duration(milliseconds), milliseconds % 1000 // 100
    return format_html("{}<small>.{}</small>", whole, tenths)


@register.filter
def moment(when: datetime, form: str = "full") -> SafeString:
    """In full, or the "date", "month" or "time" alone. js/moments.js puts it in the local zone."""
    text = date_format(when, _UNTIL_THE_SCRIPT_RUNS[form]) + " UTC" * (form in ("full", "time"))
    markup = '<time datetime="{0}" data-moment="{0}" data-form="{1}">{2}</time>'
    return format_html(markup, when.isoformat(timespec="seconds"), form, text)


@register.filter
def outcome_badge(game: Game) -> SafeString:
    outcome = outcome_of(game)
    tone = " good" if outcome.won else " bad" if outcome.ending == Ending.HIDDEN else ""
    return format_html('<span class="badge{}">{}</span>', tone, outcome.words)


@register.filter
def suit_count(suits: int) -> str:
    return write_suits(suits)


@register.simple_tag
def icon(name: str) -> SafeString:
    """A picture from img/icons.svg. It is hidden from screen readers, so put words beside it."""
    return format_html(
        '<svg class="icon" aria-hidden="true"><use href="{}#{}"/></svg>',
        static("img/icons.svg"),
        name,
    )


@register.simple_tag
def preload(modules: str) -> SafeString:
    """Fetch a script's imports at once, instead of one round trip for each level."""
    paths = [(static(f"js/{module}.js"),) for module in modules.split()]
    return format_html_join("", '<link rel="modulepreload" href="{}">', paths)
